#include "attach.h"

struct attach_search {
    const struct scene *scene;
    const struct attach_query *query;
    node_id nearest;
    float distance;
};

static bool consider(void *data, node_id id)
{
    struct attach_search *search = data;
    const struct attach_query *query = search->query;
    const struct node_state *state = scene_find(search->scene, id, NULL);
    if (!(query->kinds >> state->attach & 1) || id == query->occupied)
        return true;
    if (state->parent != query->thing && scene_whole_of(search->scene, id) != query->thing)
        return true;
    float distance = glms_vec3_distance(scene_pose_of(search->scene, id).position, query->near);
    if (distance < search->distance) {
        search->nearest = id;
        search->distance = distance;
    }
    return true;
}

node_id attach_find(const struct scene *scene, const struct attach_query *query)
{
    struct attach_search search = {scene, query, 0, query->radius};
    scene_visit(scene, query->thing, consider, &search);
    return search.nearest;
}
