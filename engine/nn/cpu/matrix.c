/* Weight matrices on the CPU. They are cut into panels of rows, each contiguous, so that a product
 * reads every weight once and in order however many tokens it serves. */
#include "engine/nn/cpu/internal.h"

struct PfMatrix {
    int n_rows, n_columns;
    /* One of these. The last panel is padded with zeros. */
    PfBlock *blocks; /* [panel of PF_BLOCK_ROWS, n_columns / PF_BLOCK_COLUMNS] */
    float *floats;   /* [panel of PF_WIDTH_STEP, n_columns, PF_WIDTH_STEP] */
    float *bias;     /* [n_rows] */
};

static int panel_rows(const PfMatrix *matrix)
{
    return matrix->blocks ? PF_BLOCK_ROWS : PF_WIDTH_STEP;
}

static PfBlock *block_panel(const PfMatrix *matrix, int panel)
{
    return matrix->blocks + (gsize)panel * (matrix->n_columns / PF_BLOCK_COLUMNS);
}

static float *float_panel(const PfMatrix *matrix, int panel)
{
    return matrix->floats + (gsize)panel * matrix->n_columns * PF_WIDTH_STEP;
}

typedef struct {
    PfCpu *cpu;
    const PfMatrix *matrix;
    const PfWeights *part;
    int first_panel;
    int rank;
    const float *lora_a; /* [n_columns / PF_WIDTH_STEP, rank, PF_WIDTH_STEP] */
} FillJob;

/* Returns a panel of the part with the adapter merged in, as [panel rows, n_columns]. */
static const float *merge_panel(const FillJob *job, int panel, int thread)
{
    const PfWeights *part = job->part;
    gsize width = job->matrix->n_columns, rank = job->rank;
    int height = panel_rows(job->matrix), first = panel * height;
    int n = MIN(height, part->n_rows - first);
    float *rows =
        pf_scratch_get(&job->cpu->per_thread[thread], height * (width + rank) * sizeof(float));
    float *lora_b = rows + height * width;

    for (int i = 0; i < n; i++) {
        int row = pf_weights_row(part, first + i);
        pf_tensor_read(part->base, row, 1, rows + i * width);
        if (rank)
            pf_tensor_read(part->lora_b, row, 1, lora_b + i * rank);
    }
    memset(rows + n * width, 0, (height - n) * width * sizeof(float));
    for (gsize column = 0; rank && column < width; column += PF_WIDTH_STEP) {
        for (int i = 0; i < n; i += PF_MAX_SUMS) {
            PfSums sums = {MIN(PF_MAX_SUMS, n - i), rows + i * width + column, width,
                           lora_b + i * rank, rank};
            job->cpu->kernels->add_rows(&sums, rank, job->lora_a + column * rank, PF_WIDTH_STEP);
        }
    }
    return rows;
}

static void fill_panel(const void *data, int panel, int thread)
{
    const FillJob *job = data;
    const PfMatrix *matrix = job->matrix;
    int width = matrix->n_columns;
    const float *row = merge_panel(job, panel, thread);
    for (int i = 0; i < panel_rows(matrix); i++, row += width) {
        if (matrix->blocks) {
            job->cpu->kernels->quantise_weights(block_panel(matrix, job->first_panel + panel), i,
                                                row, width);
        } else {
            float *floats = float_panel(matrix, job->first_panel + panel);
            for (int column = 0; column < width; column++)
                floats[column * PF_WIDTH_STEP + i] = row[column];
        }
    }
}

/* Groups the columns so that what one add_rows() reads is contiguous and stays in cache. */
static const float *read_lora_a(PfCpu *cpu, const PfTensor *lora_a)
{
    gsize width = lora_a->n_columns, rank = lora_a->n_rows;
    float *grouped = pf_scratch_get(&cpu->shared, (rank + 1) * width * sizeof(float));
    float *row = grouped + rank * width;
    for (gsize i = 0; i < rank; i++) {
        pf_tensor_read(lora_a, i, 1, row);
        for (gsize column = 0; column < width; column += PF_WIDTH_STEP)
            memcpy(grouped + column * rank + i * PF_WIDTH_STEP, row + column,
                   PF_WIDTH_STEP * sizeof(float));
    }
    return grouped;
}

/* Zero for a part that has none. */
static float *read_bias(PfCpu *cpu, const PfWeights *parts, int n_parts, int n_rows)
{
    float *bias = pf_cpu_keep(cpu, n_rows * sizeof(float)), *next = bias;
    for (const PfWeights *part = parts; part < parts + n_parts; part++) {
        for (int i = 0; i < part->n_rows; i++)
            *next++ = pf_weights_bias(part, i);
    }
    return bias;
}

PfMatrix *pf_cpu_matrix_new(PfBackend *backend, const PfWeights *parts, int n_parts, bool quantise)
{
    PfCpu *cpu = (PfCpu *)backend;
    PfMatrix *matrix = pf_cpu_keep(cpu, sizeof(PfMatrix));
    *matrix = (PfMatrix){.n_columns = parts->base->n_columns};
    for (int i = 0; i < n_parts; i++) {
        g_assert(matrix->n_rows % PF_WIDTH_STEP == 0 && matrix->n_columns % PF_WIDTH_STEP == 0);
        matrix->n_rows += parts[i].n_rows;
    }
    gsize n_weights =
        (gsize)pf_ceil_div(matrix->n_rows, PF_WIDTH_STEP) * PF_WIDTH_STEP * matrix->n_columns;
    if (quantise)
        matrix->blocks =
            pf_cpu_keep(cpu, n_weights / PF_BLOCK_ROWS / PF_BLOCK_COLUMNS * sizeof(PfBlock));
    else
        matrix->floats = pf_cpu_keep(cpu, n_weights * sizeof(float));
    matrix->bias = read_bias(cpu, parts, n_parts, matrix->n_rows);

    FillJob job = {cpu, matrix};
    for (job.part = parts; job.part < parts + n_parts; job.part++) {
        job.rank = job.part->lora_a ? job.part->lora_a->n_rows : 0;
        job.lora_a = job.rank ? read_lora_a(cpu, job.part->lora_a) : NULL;
        int n_panels = pf_ceil_div(job.part->n_rows, panel_rows(matrix));
        pf_pool_run(cpu->pool, fill_panel, &job, n_panels);
        job.first_panel += n_panels;
    }
    return matrix;
}

typedef struct {
    const PfKernels *kernels;
    const PfMatrix *matrix;
    float *out;      /* [n, n_rows] */
    const float *in; /* [n, n_columns] */
    int n;
    bool add;
    gint16 *quantised; /* [n, n_columns] */
    float *scales;     /* [n] */
} ProductJob;

static void write_sums(const ProductJob *job, int token, int panel, const float *sums, float scale)
{
    int first = panel * panel_rows(job->matrix);
    int n = MIN(panel_rows(job->matrix), job->matrix->n_rows - first);
    float *out = job->out + (gsize)token * job->matrix->n_rows + first;
    const float *bias = job->matrix->bias + first;
    for (int i = 0; i < n; i++)
        out[i] = sums[i] * scale + bias[i] + (job->add ? out[i] : 0);
}

static void multiply_floats(const void *data, int panel, int thread)
{
    const ProductJob *job = data;
    gsize width = job->matrix->n_columns;
    for (int token = 0; token < job->n; token++) {
        float sums[PF_WIDTH_STEP] = {0};
        job->kernels->add_rows(&(PfSums){1, sums, 0, job->in + token * width}, width,
                               float_panel(job->matrix, panel), PF_WIDTH_STEP);
        write_sums(job, token, panel, sums, 1);
    }
}

static void quantise_token(const void *data, int token, int thread)
{
    const ProductJob *job = data;
    gsize width = job->matrix->n_columns;
    job->scales[token] = job->kernels->quantise_token(job->quantised + token * width,
                                                      job->in + token * width, width);
}

/* The tiles share the fetching of the next panel, which keeps memory busy while they compute. */
static void multiply_blocks(const void *data, int panel, int thread)
{
    const ProductJob *job = data;
    gsize width = job->matrix->n_columns;
    int n_tiles = pf_ceil_div(job->n, PF_TILE_TOKENS);
    PfTile tile = {
        .blocks = block_panel(job->matrix, panel),
        .n_blocks = width / PF_BLOCK_COLUMNS,
        .ahead = (const char *)block_panel(job->matrix, panel + 1),
        .ahead_step = pf_ceil_div(sizeof(PfBlock) / (PF_BLOCK_COLUMNS / 2), n_tiles),
    };
    for (int first = 0; first < job->n; first += tile.n_tokens, n_tiles--) {
        float sums[PF_TILE_TOKENS * PF_BLOCK_ROWS];
        tile.tokens = job->quantised + first * width;
        tile.n_tokens = pf_ceil_div(job->n - first, n_tiles);
        job->kernels->multiply_tile(&tile, sums);
        tile.ahead += tile.ahead_step * width / 2;
        for (int i = 0; i < tile.n_tokens; i++)
            write_sums(job, first + i, panel, sums + i * PF_BLOCK_ROWS, job->scales[first + i]);
    }
}

void pf_cpu_multiply(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, bool add)
{
    PfCpu *cpu = (PfCpu *)backend;
    ProductJob job = {cpu->kernels, matrix, (float *)out, (const float *)in, n, add};
    if (matrix->blocks) {
        gsize n_values = (gsize)n * matrix->n_columns;
        job.quantised = pf_scratch_get(&cpu->shared, n_values * sizeof(gint16) + n * sizeof(float));
        job.scales = (float *)(job.quantised + n_values);
        pf_pool_run(cpu->pool, quantise_token, &job, n);
    }
    pf_cpu_run(cpu, matrix->blocks ? multiply_blocks : multiply_floats, &job,
               pf_ceil_div(matrix->n_rows, panel_rows(matrix)),
               (gsize)n * matrix->n_rows * matrix->n_columns);
}
