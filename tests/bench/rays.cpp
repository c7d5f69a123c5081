// The scene beside Embree and Bullet. The manual's performance.md says what is measured, and how.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include <btBulletCollisionCommon.h>
#include <cglm/struct.h>
#include <embree3/rtcore.h>

extern "C" {
#include "scene.h"
}

namespace
{

constexpr int TURNS = 31;
constexpr size_t RAYS = 10000;
constexpr size_t MOVERS = 1000;
constexpr float REACH = 400;            // metres
constexpr float SAME_DISTANCE = 0.001F; // metres
constexpr float HALF = 50;              // of the width of a scene, in metres
constexpr float DT = 1.0F / 90;

std::mt19937 generator;

float random_between(float low, float high)
{
    return low + (high - low) * float(generator() >> 8) / (1 << 24);
}

vec3s random_vector(float low, float high)
{
    return {{random_between(low, high), random_between(low, high), random_between(low, high)}};
}

vec3s random_direction()
{
    vec3s v = random_vector(-1, 1);
    return glms_vec3_norm(v) <= 1 ? glms_vec3_normalize(v) : random_direction();
}

struct Box {
    vec3s size;
    pose at;
};

struct Ray {
    vec3s from, direction;
};

struct Mesh {
    std::vector<float> vertices;
    std::vector<uint32_t> triangles;
};

// The first boxes go to these poses.
using Move = std::vector<pose>;

struct Contender {
    virtual ~Contender() = default;
    virtual float cast(const Ray &ray) = 0; // REACH for a miss
    virtual void move(const Move &poses) = 0;
};

class Interact : public Contender
{
    scene *world = scene_create();
    std::vector<node_id> ids;
    failure why{};

    void check(bool succeeded)
    {
        if (!succeeded) {
            fprintf(stderr, "%s\n", why.message);
            exit(1);
        }
    }

    void add(shape form, pose at, bool kinematic)
    {
        node_state state{};
        state.pose = at;
        state.scale = glms_vec3_one();
        state.layers = 1;
        state.kinematic = kinematic;
        ids.push_back(node_id(ids.size() + 1));
        check(scene_add(world, ids.back(), form, &state, &why));
    }

  public:
    Interact(const std::vector<Box> &boxes, size_t movers)
    {
        for (const Box &box : boxes)
            add({SHAPE_BOX, box.size, 0}, box.at, ids.size() < movers);
    }

    explicit Interact(const Mesh &source)
    {
        mesh *built = mesh_create(source.vertices.data(), source.vertices.size() / 3,
                                  source.triangles.data(), source.triangles.size() / 3, &why);
        check(built && scene_set_mesh(world, 1, built, &why));
        add({SHAPE_MESH, {}, 1}, {{}, glms_quat_identity()}, false);
    }

    ~Interact() override
    {
        scene_destroy(world);
    }

    float cast(const Ray &ray) override
    {
        scene_filter filter{1, nullptr, nullptr, false};
        hit found;
        return scene_raycast(world, ray.from, ray.direction, REACH, &filter, &found)
                   ? found.distance
                   : REACH;
    }

    void move(const Move &poses) override
    {
        check(scene_move(world, ids.data(), poses.data(), poses.size(), DT, &why));
    }
};

class Embree : public Contender
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene world = rtcNewScene(device);
    std::vector<Box> boxes;

    void attach(RTCScene to, RTCGeometry geometry)
    {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(to, geometry);
        rtcReleaseGeometry(geometry);
    }

    void fill(RTCScene to, const Mesh &mesh)
    {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                 RTC_FORMAT_FLOAT3, 12, mesh.vertices.size() / 3);
        void *triangles = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                  RTC_FORMAT_UINT3, 12, mesh.triangles.size() / 3);
        std::copy(mesh.vertices.begin(), mesh.vertices.end(), static_cast<float *>(vertices));
        std::copy(mesh.triangles.begin(), mesh.triangles.end(), static_cast<uint32_t *>(triangles));
        attach(to, geometry);
        rtcCommitScene(to);
    }

    static void place(RTCGeometry instance, vec3s size, pose at)
    {
        mat4s matrix = glms_scale(glms_quat_mat4(at.rotation), size);
        matrix.col[3] = glms_vec4(at.position, 1);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, matrix.raw);
    }

  public:
    explicit Embree(const Mesh &mesh)
    {
        fill(world, mesh);
    }

    Embree(const std::vector<Box> &all, const Mesh &cube) : boxes(all)
    {
        RTCScene original = rtcNewScene(device);
        fill(original, cube);
        for (const Box &box : boxes) {
            RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, original);
            place(instance, box.size, box.at);
            attach(world, instance);
        }
        rtcReleaseScene(original);
        rtcCommitScene(world);
    }

    ~Embree() override
    {
        rtcReleaseScene(world);
        rtcReleaseDevice(device);
    }

    float cast(const Ray &ray) override
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRayHit query;
        query.ray = {ray.from.x,
                     ray.from.y,
                     ray.from.z,
                     0,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     REACH,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(world, &context, &query);
        return query.ray.tfar;
    }

    void move(const Move &poses) override
    {
        for (unsigned i = 0; i < poses.size(); i++) {
            RTCGeometry instance = rtcGetGeometry(world, i);
            place(instance, boxes[i].size, poses[i]);
            rtcCommitGeometry(instance);
        }
        rtcCommitScene(world);
    }
};

class Bullet : public Contender
{
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs;
    btDbvtBroadphase broadphase{&no_pairs};
    std::vector<std::unique_ptr<btBoxShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    static btVector3 convert(vec3s v)
    {
        return {v.x, v.y, v.z};
    }

    static btTransform convert(const pose &at)
    {
        versors q = at.rotation;
        return btTransform({q.x, q.y, q.z, q.w}, convert(at.position));
    }

  public:
    explicit Bullet(const std::vector<Box> &boxes)
    {
        broadphase.m_deferedcollide = true; // or a move would also look for overlapping pairs
        for (const Box &box : boxes) {
            shapes.push_back(std::make_unique<btBoxShape>(convert(box.size)));
            shapes.back()->setMargin(0);
            objects.push_back(std::make_unique<btCollisionObject>());
            objects.back()->setCollisionShape(shapes.back().get());
            objects.back()->setWorldTransform(convert(box.at));
            world.addCollisionObject(objects.back().get());
        }
        broadphase.optimize();
    }

    float cast(const Ray &ray) override
    {
        btVector3 from = convert(ray.from);
        btVector3 to = from + convert(ray.direction) * REACH;
        btCollisionWorld::ClosestRayResultCallback result(from, to);
        world.rayTest(from, to, result);
        return result.m_closestHitFraction * REACH;
    }

    void move(const Move &poses) override
    {
        for (size_t i = 0; i < poses.size(); i++) {
            objects[i]->setWorldTransform(convert(poses[i]));
            world.updateSingleAabb(objects[i].get());
        }
    }
};

struct Entry {
    const char *name;
    Contender *contender;
    float tolerance = SAME_DISTANCE;
    size_t most_differences = RAYS / 2000;
};

double thread_microseconds()
{
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return double(now.tv_sec) * 1e6 + double(now.tv_nsec) / 1e3;
}

// Prints each contender's median for one of the `count` things that a turn does.
void race(const std::vector<Entry> &entries, size_t count,
          const std::function<void(size_t entry, int turn)> &run)
{
    std::vector<std::vector<double>> times(entries.size());
    for (int turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < entries.size(); i++) {
            double start = thread_microseconds();
            run(i, turn);
            times[i].push_back((thread_microseconds() - start) / double(count));
        }
    }
    for (size_t i = 0; i < entries.size(); i++) {
        std::sort(times[i].begin(), times[i].end());
        printf("  %-28s %9.3f us, %5.2f of the first\n", entries[i].name, times[i][TURNS / 2],
               times[i][TURNS / 2] / times[0][TURNS / 2]);
    }
}

std::vector<std::vector<float>> time_rays(const std::vector<Entry> &entries,
                                          const std::vector<Ray> &rays)
{
    std::vector<std::vector<float>> distances(entries.size(), std::vector<float>(rays.size()));
    race(entries, rays.size(), [&](size_t entry, int) {
        for (size_t i = 0; i < rays.size(); i++)
            distances[entry][i] = entries[entry].contender->cast(rays[i]);
    });
    return distances;
}

// A ray that grazes an edge may go either way, and Bullet only approaches a hit by iteration.
void race_rays(const char *title, const std::vector<Entry> &entries, const std::vector<Ray> &rays)
{
    printf("A ray, %s:\n", title);
    auto distances = time_rays(entries, rays);
    printf("  Of %zu rays, %zu hit.", rays.size(),
           rays.size() - size_t(std::count(distances[0].begin(), distances[0].end(), REACH)));
    for (size_t entry = 1; entry < entries.size(); entry++) {
        size_t differences = 0;
        for (size_t i = 0; i < rays.size(); i++)
            differences += fabsf(distances[entry][i] - distances[0][i]) > entries[entry].tolerance;
        printf(" %s: %zu differ.", entries[entry].name, differences);
        if (differences > entries[entry].most_differences) {
            puts(" That is too many.");
            exit(1);
        }
    }
    puts("");
}

// Moves the boxes as well. Each keeps its own speed, of at most this many metres a second.
void race_moves(const std::vector<Entry> &entries, std::vector<Box> &boxes, float speed, float half)
{
    constexpr size_t MOVES_A_TURN = 10;
    std::vector<Move> moves(TURNS * MOVES_A_TURN);
    for (size_t i = 0; i < MOVERS; i++) {
        vec3s step = glms_vec3_scale(random_direction(), random_between(0, speed) * DT);
        versors spin = glms_quatv(2 * DT, random_direction());
        pose &at = boxes[i].at;
        for (Move &move : moves) {
            for (int axis = 0; axis < 3; axis++) {
                if (fabsf(at.position.raw[axis] + step.raw[axis]) > half)
                    step.raw[axis] *= -1;
            }
            at = {glms_vec3_add(at.position, step),
                  glms_quat_normalize(glms_quat_mul(spin, at.rotation))};
            move.push_back(at);
        }
    }
    printf("Moving %zu of %zu boxes, at up to %g m/s:\n", MOVERS, boxes.size(), speed);
    race(entries, MOVES_A_TURN, [&](size_t entry, int turn) {
        for (size_t i = 0; i < MOVES_A_TURN; i++)
            entries[entry].contender->move(moves[size_t(turn) * MOVES_A_TURN + i]);
    });
}

std::vector<Box> scatter_boxes(size_t count, float half)
{
    std::vector<Box> boxes(count);
    for (Box &box : boxes) {
        float angle = random_between(0, 2 * GLM_PIf);
        box = {random_vector(0.25F, 1),
               {random_vector(-half, half), glms_quatv(angle, random_direction())}};
    }
    return boxes;
}

// None starts in a box, on which the three would not agree.
std::vector<Ray> scatter_rays(const std::vector<Box> &boxes, float half)
{
    std::vector<Ray> rays;
    while (rays.size() < RAYS) {
        Ray ray = {random_vector(-half, half), random_direction()};
        if (std::none_of(boxes.begin(), boxes.end(), [&](const Box &box) {
                return glms_vec3_distance2(ray.from, box.at.position) < glms_vec3_norm2(box.size);
            }))
            rays.push_back(ray);
    }
    return rays;
}

Mesh boxes_as_mesh(const std::vector<Box> &boxes)
{
    static const uint32_t faces[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    Mesh mesh;
    for (const Box &box : boxes) {
        for (uint32_t index : faces)
            mesh.triangles.push_back(uint32_t(mesh.vertices.size() / 3) + index);
        for (int i = 0; i < 8; i++) {
            vec3s side = {{i & 1 ? 1.F : -1.F, i & 2 ? 1.F : -1.F, i & 4 ? 1.F : -1.F}};
            vec3s corner = point_within(box.at, glms_vec3_mul(side, box.size));
            mesh.vertices.insert(mesh.vertices.end(), corner.raw, corner.raw + 3);
        }
    }
    return mesh;
}

Mesh unit_cube()
{
    return boxes_as_mesh({{glms_vec3_one(), {{}, glms_quat_identity()}}});
}

// A lumpy ball of 100,000 triangles, about 10 m in radius.
Mesh make_boulder()
{
    constexpr uint32_t RINGS = 200, SIDES = 250;
    Mesh mesh;
    for (uint32_t i = 0; i < (RINGS + 1) * SIDES; i++) {
        float down = GLM_PIf * float(i / SIDES) / RINGS;
        float round = 2 * GLM_PIf * float(i % SIDES) / SIDES;
        float radius = 10 + sinf(9 * down) * sinf(7 * round);
        mesh.vertices.insert(mesh.vertices.end(),
                             {radius * sinf(down) * cosf(round), radius * cosf(down),
                              radius * sinf(down) * sinf(round)});
        uint32_t next = i / SIDES * SIDES + (i + 1) % SIDES;
        if (i < RINGS * SIDES)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {i, next, i + SIDES, next, next + SIDES, i + SIDES});
    }
    return mesh;
}

void compare_boxes()
{
    std::vector<Box> boxes = scatter_boxes(10000, HALF);
    Interact ours(boxes, MOVERS);
    Embree instances(boxes, unit_cube());
    Embree baked(boxes_as_mesh(boxes));
    Bullet bullet(boxes);
    Interact still(boxes, 0);
    std::sort(boxes.begin() + MOVERS, boxes.end(),
              [](const Box &a, const Box &b) { return a.at.position.x < b.at.position.x; });
    Interact sorted(boxes, MOVERS);
    race_rays("among 10,000 boxes",
              {{"Embree, instances", &instances},
               {"Embree, one fixed mesh", &baked},
               {"Bullet", &bullet, 0.1F, RAYS / 20},
               {"Interact", &ours},
               {"Interact, all static", &still},
               {"Interact, added in order", &sorted}},
              scatter_rays(boxes, HALF));
    for (float speed : {50.F, 10.F, 2.F})
        race_moves({{"Bullet", &bullet}, {"Interact", &ours}}, boxes, speed, HALF);
    Move last;
    for (size_t i = 0; i < MOVERS; i++)
        last.push_back(boxes[i].at);
    instances.move(last);
    race_rays("after those moves", {{"Embree, instances", &instances}, {"Interact", &ours}},
              scatter_rays(boxes, HALF));
}

void compare_mesh()
{
    Mesh boulder = make_boulder();
    Interact ours(boulder);
    Embree embree(boulder);
    std::vector<Ray> rays(RAYS);
    for (Ray &ray : rays) {
        ray.from = random_vector(-15, 15);
        ray.direction = glms_vec3_normalize(glms_vec3_sub(random_vector(-8, 8), ray.from));
    }
    race_rays("at 100,000 triangles", {{"Embree", &embree}, {"Interact", &ours}}, rays);
}

// `growth` is that of the scene's width, for ten times the boxes.
void compare_sizes(const char *title, float growth)
{
    std::vector<std::unique_ptr<Contender>> contenders;
    std::vector<Entry> entries;
    std::vector<std::vector<Ray>> rays;
    const char *names[][2] = {{"Interact, 1,000 boxes", "Embree"},
                              {"Interact, 10,000 boxes", "Embree"},
                              {"Interact, 100,000 boxes", "Embree"}};
    float half = HALF / growth;
    for (size_t count = 1000; count <= 100000; count *= 10, half *= growth) {
        std::vector<Box> boxes = scatter_boxes(count, half);
        contenders.push_back(std::make_unique<Interact>(boxes, 0));
        entries.push_back({names[rays.size()][0], contenders.back().get()});
        contenders.push_back(std::make_unique<Embree>(boxes, unit_cube()));
        entries.push_back({names[rays.size()][1], contenders.back().get()});
        rays.push_back(scatter_rays({}, half));
    }
    printf("A ray, %s:\n", title);
    race(entries, RAYS, [&](size_t entry, int) {
        for (const Ray &ray : rays[entry / 2])
            entries[entry].contender->cast(ray);
    });
}

} // namespace

int main()
{
    compare_boxes();
    compare_mesh();
    compare_sizes("in the same space", 1);
    compare_sizes("at the same density", cbrtf(10));
}
