#define _GNU_SOURCE
#include "tests/engine/compare.h"

#include "engine/brep/chart.h"
#include "engine/kernel/occt.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define HANG_SECONDS 30
/* Where curves are splines, two ways of fitting and integrating them differ by this much. */
#define LOOSE 2e-5

static PfVec corner_of(const PfMesh *mesh, guint i)
{
    const float *p = mesh->positions + 3 * (gsize)mesh->triangles[i];
    return (PfVec){p[0] + 0.0, p[1] + 0.0, p[2] + 0.0};
}

static gint64 hash_side(PfVec from, PfVec to)
{
    PfVec ends[2] = {from, to};
    guint64 hash = 0;
    for (gsize i = 0; i < sizeof ends; i++)
        hash = (hash ^ ((const guint8 *)ends)[i]) * 0x100000001b3 + (hash >> 40);
    return (gint64)(hash >> 24);
}

static double distance_to_faces(const PfShape *solid, PfVec point)
{
    double least = INFINITY;
    for (guint i = 0; i < solid->faces->len; i++) {
        const PfSurface *surface = &pf_shape_face_at(solid, i)->surface;
        least =
            fmin(least,
                 surface->kind == PF_SURFACE_FREE ? 0 : fabs(pf_surface_distance(surface, point)));
    }
    return least;
}

const char *find_mesh_flaw(const PfShape *solid, double deflection)
{
    g_autoptr(PfMesh) mesh = pf_shape_mesh(solid, deflection, 0.3, NULL);
    PfMeasures exact;
    if (!mesh || !pf_shape_measure(solid, &exact, NULL))
        return "no mesh";
    gint64 unpaired = 0;
    double volume = 0, furthest = 0;
    for (guint i = 0; i < 3 * mesh->n_triangles; i += 3) {
        PfVec p[3] = {corner_of(mesh, i), corner_of(mesh, i + 1), corner_of(mesh, i + 2)};
        volume += pf_vec_dot(pf_vec_sub(p[0], solid->box.min),
                             pf_vec_cross(pf_vec_sub(p[1], p[0]), pf_vec_sub(p[2], p[0]))) /
                  6;
        for (int j = 0; j < 3; j++)
            unpaired += hash_side(p[j], p[(j + 1) % 3]) - hash_side(p[(j + 1) % 3], p[j]);
        if (solid->faces->len < 100)
            furthest =
                fmax(furthest,
                     distance_to_faces(
                         solid, pf_vec_scale(pf_vec_along(pf_vec_along(p[0], p[1], 1), p[2], 1),
                                             1.0 / 3)));
    }
    return unpaired                                                ? "the mesh has a gap"
           : furthest > 1.01 * deflection                          ? "the mesh strays"
           : fabs(volume - exact.volume) > exact.area * deflection ? "the mesh's volume"
                                                                   : NULL;
}

static const char *find_difference(const PfMeasures *a, const PfMeasures *b)
{
    if (!(fabs(a->volume / b->volume - 1) < LOOSE))
        return "volume";
    if (!(fabs(a->area / b->area - 1) < LOOSE))
        return "area";
    for (int i = 0; i < 3; i++)
        if (!(fabs(a->gyration[i] / b->gyration[i] - 1) < LOOSE))
            return "gyration";
    return NULL;
}

static const char *find_flaw(const PfShape *solid)
{
    double own, theirs;
    if (!pf_occt_verify(solid, &theirs, NULL) || !pf_shape_volume(solid, &own, NULL))
        return "OpenCASCADE finds it invalid";
    return fabs(own / theirs - 1) < LOOSE
               ? find_mesh_flaw(solid, 1e-3 * pf_box_diagonal(solid->box))
               : "OpenCASCADE measures it otherwise";
}

static const char *find_disagreement(const PfBuild *direct, const PfBuild *plain)
{
    PfMeasures a = measure(direct), b = measure(plain);
    const PfShape *own = pf_build_solid(direct), *theirs = pf_build_solid(plain);
    const char *difference = find_difference(&a, &b);
    if (difference)
        return difference;
    if (pf_distance(own->box.min, theirs->box.min) + pf_distance(own->box.max, theirs->box.max) >
        LOOSE * pf_box_diagonal(own->box))
        return "bounds";
    if (!*pf_build_doubts(direct) != !*pf_build_doubts(plain))
        return "doubts";
    /* OpenCASCADE leaves some faces unmerged. */
    return own->faces->len > theirs->faces->len && !*pf_build_doubts(plain) ? "more faces" : NULL;
}

void compare_ways(const char *text, const char *label, Tally *tally)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, &error);
    g_assert_no_error(error);
    guint n_calls = pf_occt_count_calls();
    g_autoptr(PfBuild) direct = pf_build_new(plan, NULL, &error);
    g_autoptr(PfMesh) mesh = direct ? pf_build_mesh(direct, NULL) : NULL;
    gboolean unaided = direct && n_calls == pf_occt_count_calls();
    tally->n_unaided += unaided;
    pf_kernel_set_plain(TRUE);
    g_autoptr(PfBuild) plain = pf_build_new(plan, NULL, NULL);
    pf_kernel_set_plain(FALSE);
    tally->n_built += direct != NULL;
    tally->n_compared += direct && plain;
    const char *fault = !direct ? plain ? error->message : NULL : find_flaw(pf_build_solid(direct));
    /* What is as wrong the plain way is not the fault of a shortcut. */
    if (fault && direct && !unaided && (!plain || find_flaw(pf_build_solid(plain))))
        fault = NULL;
    if (!fault && direct && plain)
        fault = find_disagreement(direct, plain);
    if (fault)
        g_test_message("%s%s: %s", fault, unaided ? "" : " (with OpenCASCADE)", label);
    *(unaided ? &tally->n_wrong : &tally->n_astray) += fault != NULL;
}

/* OpenCASCADE's own crashes and hangs are not what is being tested. */
static void leave_child(int number)
{
    void *frames[64];
    int n = backtrace(frames, G_N_ELEMENTS(frames));
    for (int i = 0; i < n; i++) {
        Dl_info place;
        if (dladdr(frames[i], &place) && strstr(place.dli_fname, "libTK"))
            _exit(0);
    }
    _exit(1);
}

void run_apart(void (*work)(GRand *rand, Tally *tally), GRand *rand, Tally *tally)
{
    guint32 seed = g_rand_int(rand);
    Tally *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *shared = *tally;
    if (!fork()) {
        void *frame;
        backtrace(&frame, 1); /* so that the handler has nothing to load */
        struct sigaction action = {.sa_handler = leave_child};
        sigaction(SIGSEGV, &action, NULL);
        sigaction(SIGALRM, &action, NULL);
        alarm(HANG_SECONDS);
        work(g_rand_new_with_seed(seed), shared);
        _exit(0);
    }
    int status;
    wait(&status);
    if (status || shared->n_wrong > tally->n_wrong)
        fail_case("case %u failed, with status %d", seed, status);
    *tally = *shared;
    munmap(shared, sizeof *shared);
}
