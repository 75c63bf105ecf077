/* The parameter encoder and the B-rep encoder. */
#include "engine/generate/encoders.h"

#include <math.h>

#define BANDS 16
#define ROPE_BASE 1000
#define EPSILON 1e-6
#define NORM_EPSILON 1e-5F

static PfGated read_gated(PfLayerReader *reader, const char *layer, int n_inputs)
{
    return (PfGated){pf_layer_dense(reader, layer, "gate", n_inputs, PF_KEY_WIDTH),
                     pf_layer_dense(reader, layer, "first", n_inputs, PF_HIDDEN_WIDTH),
                     pf_layer_dense(reader, layer, "second", PF_HIDDEN_WIDTH, PF_KEY_WIDTH),
                     pf_layer_floats(reader, layer, "norm.weight", 1, PF_KEY_WIDTH),
                     pf_layer_floats(reader, layer, "norm.bias", 1, PF_KEY_WIDTH)};
}

PfEncoders pf_encoders_read(PfLayerReader *reader)
{
    return (PfEncoders){
        pf_layer_floats(reader, "heads.values", "scale", 1, 1),
        read_gated(reader, "heads.values.plain", 1),
        read_gated(reader, "heads.values.waves", 2 * BANDS),
        pf_layer_dense(reader, "heads.brep", "lift", PF_SCENE_FEATURES, PF_HIDDEN_WIDTH),
        {pf_layer_dense(reader, "heads.brep.rounds", "0", 2 * PF_HIDDEN_WIDTH, PF_HIDDEN_WIDTH),
         pf_layer_dense(reader, "heads.brep.rounds", "1", 2 * PF_HIDDEN_WIDTH, PF_HIDDEN_WIDTH)},
    };
}

static float sigmoid(float x)
{
    return 1 / (1 + expf(-x));
}

/* Adds SiLU of the output of @dense, which is PF_HIDDEN_WIDTH wide, to @out. */
static void add_activated(const PfDense *dense, const float *in, float *out)
{
    float hidden[PF_HIDDEN_WIDTH] = {0};
    pf_dense_add(dense, in, hidden);
    for (int i = 0; i < PF_HIDDEN_WIDTH; i++)
        out[i] += hidden[i] * sigmoid(hidden[i]);
}

/* Adds half of Pointer-CAD v2's equation 4 to @out. */
static void add_gated(const PfGated *gated, const float *in, float *out)
{
    float hidden[PF_HIDDEN_WIDTH] = {0}, gate[PF_KEY_WIDTH] = {0}, x[PF_KEY_WIDTH] = {0}, mean = 0;
    add_activated(&gated->first, in, hidden);
    pf_dense_add(&gated->second, hidden, x);
    pf_dense_add(&gated->gate, in, gate);
    for (int i = 0; i < PF_KEY_WIDTH; i++) {
        x[i] *= sigmoid(gate[i]);
        mean += x[i] / PF_KEY_WIDTH;
    }
    for (int i = 0; i < PF_KEY_WIDTH; i++)
        x[i] -= mean;
    float spread = sqrtf(pf_dot(x, x, PF_KEY_WIDTH) / PF_KEY_WIDTH + NORM_EPSILON);
    for (int i = 0; i < PF_KEY_WIDTH; i++)
        out[i] += (x[i] / spread * gated->gain[i] + gated->bias[i]) / 2;
}

void pf_encode_parameter(const PfEncoders *encoders, double value, double largest, int order,
                         float *key)
{
    float x = (float)(copysign(log1p(fabs(value)), value) / (log1p(largest) + EPSILON));
    float waves[2 * BANDS], e[PF_KEY_WIDTH] = {0};
    for (int band = 0; band < BANDS; band++) {
        float z = ldexpf(x * *encoders->scale, band);
        waves[band] = sinf(z);
        waves[BANDS + band] = cosf(z);
    }
    add_gated(&encoders->plain, &x, e);
    add_gated(&encoders->waves, waves, e);
    const int half = PF_KEY_WIDTH / 2;
    for (int i = 0; i < half; i++) {
        float angle = (float)order * powf(ROPE_BASE, -(float)i / (float)half);
        key[i] += e[i] * cosf(angle) - e[half + i] * sinf(angle);
        key[half + i] += e[half + i] * cosf(angle) + e[i] * sinf(angle);
    }
}

static void pass_messages(const PfDense *dense, const PfScene *scene, float (*x)[PF_HIDDEN_WIDTH])
{
    typedef struct {
        float others[PF_HIDDEN_WIDTH], count;
    } Inbox;
    g_autofree Inbox *inboxes = g_new0(Inbox, scene->n_elements);
    for (guint side = 0; side < 2 * (scene->n_elements - scene->n_faces); side++) {
        const guint pair[2] = {scene->sides[side], scene->n_faces + side / 2};
        for (int i = 0; i < 2; i++) {
            pf_add_scaled(inboxes[pair[i]].others, x[pair[!i]], 1, PF_HIDDEN_WIDTH);
            inboxes[pair[i]].count++;
        }
    }
    for (guint i = 0; i < scene->n_elements; i++) {
        float in[2 * PF_HIDDEN_WIDTH] = {0};
        pf_add_scaled(in, x[i], 1, PF_HIDDEN_WIDTH);
        pf_add_scaled(in + PF_HIDDEN_WIDTH, inboxes[i].others, 1 / MAX(inboxes[i].count, 1),
                      PF_HIDDEN_WIDTH);
        add_activated(dense, in, x[i]);
    }
}

float *pf_encode_scene(const PfEncoders *encoders, const PfScene *scene)
{
    float(*x)[PF_HIDDEN_WIDTH] = g_malloc0_n(scene->n_elements, sizeof *x);
    for (guint i = 0; i < scene->n_elements; i++) {
        float features[PF_SCENE_FEATURES];
        for (int j = 0; j < PF_SCENE_FEATURES; j++)
            features[j] = (float)scene->features[i * PF_SCENE_FEATURES + j] / G_MAXINT8;
        add_activated(&encoders->lift, features, x[i]);
    }
    for (int round = 0; round < PF_BREP_ROUNDS; round++)
        pass_messages(&encoders->rounds[round], scene, x);
    return *x;
}
