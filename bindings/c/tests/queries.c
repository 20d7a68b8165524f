// Casts, overlaps, contacts and their filters.

#include "harness.h"

// Two discs of radius 1: a static one at x = 5, and a dynamic one at x = 10, which this gives.
static Stun2dBodyId add_discs(Stun2dWorld *world) {
    Stun2dShapeDef disc = stun2d_circle(1);
    disc.material_id = 3;
    add_static(world, 5, 0, disc);
    disc.filter.category = 2;
    disc.tag = 7;
    return add_dynamic(world, 10, 0, disc);
}

static float distance_seen(const Stun2dWorld *world, Stun2dQueryFilter filter) {
    Stun2dHit hit;
    OK(stun2d_world_cast_ray(world, xy(0, 0), xy(20, 0), &filter, &hit));
    return hit.distance;
}

static bool has_tag(const Stun2dCollider *collider, void *tag) {
    return collider->shape_tag == *(uint64_t *)tag;
}

TEST(rays_meet_circles_where_geometry_says) {
    add_discs(world);
    Stun2dHit hit;
    OK(stun2d_world_cast_ray(world, xy(0, 0.6f), xy(20, 0.6f), NULL, &hit));
    CHECK(hit.is_hit && hit.material_id == 3);
    NEAR(hit.point.x, 4.2, 1e-4);
    NEAR(hit.normal.x, -0.8, 1e-4);
    NEAR(hit.fraction, 4.2 / 20, 1e-5);

    Stun2dHits all;
    OK(stun2d_world_cast_ray_all(world, xy(0, 0), xy(20, 0), NULL, &all));
    CHECK(all.count == 2 && all.items[1].collider.shape_tag == 7);
    bool is_blocked;
    OK(stun2d_world_cast_ray_any(world, xy(0, 0), xy(3.9f, 0), NULL, &is_blocked));
    CHECK(!is_blocked);
}

TEST(an_array_of_rays_gives_hits_and_misses) {
    add_discs(world);
    const Stun2dRay rays[] = {{{10, 5}, {10, -5}}, {{0, 0}, {-3, 4}}};
    Stun2dHit hits[2];
    OK(stun2d_world_cast_rays(world, rays, 2, NULL, hits));
    NEAR(hits[0].distance, 4, 1e-4);
    CHECK(!hits[1].is_hit && hits[1].collider.body.bits == 0 && hits[1].distance == 5 && hits[1].point.y == 4);
}

TEST(each_part_of_a_filter_hides_shapes) {
    Stun2dBodyId far = add_discs(world);
    Stun2dShapeDef sensor = stun2d_circle(1);
    sensor.sensor = true;
    add_static(world, 15, 0, sensor);
    const Stun2dQueryFilter usual = stun2d_query_filter();
    NEAR(distance_seen(world, usual), 4, 1e-4);

    Stun2dQueryFilter filter = usual;
    filter.mask = 2;
    NEAR(distance_seen(world, filter), 9, 1e-4);
    filter.without = far;
    NEAR(distance_seen(world, filter), 20, 1e-4);

    filter = usual;
    filter.skip_static = true;
    NEAR(distance_seen(world, filter), 9, 1e-4);
    filter.skip_dynamic = true;
    NEAR(distance_seen(world, filter), 20, 1e-4);

    filter = usual;
    filter.sensors = filter.skip_solids = true;
    NEAR(distance_seen(world, filter), 14, 1e-4);

    uint64_t tag = 7;
    filter = usual;
    filter.predicate = has_tag;
    filter.context = &tag;
    NEAR(distance_seen(world, filter), 9, 1e-4);
}

TEST(a_turned_box_is_cast_by_its_corner) {
    add_discs(world);
    const Stun2dShapeDef box = stun2d_box(2, 2);
    const Stun2dPose from = {{0, 0}, PI / 4};
    Stun2dHit hit;
    OK(stun2d_world_cast_shape(world, &box, from, xy(20, 0), NULL, &hit));
    NEAR(hit.distance, 4 - sqrt(2), 0.01);
    Stun2dHits all;
    OK(stun2d_world_cast_shape_all(world, &box, from, xy(20, 0), NULL, &all));
    CHECK(all.count == 2);
    NEAR(all.items[1].distance, 9 - sqrt(2), 0.01);
}

TEST(overlaps_test_the_shapes_themselves) {
    Stun2dBodyId far = add_discs(world);
    Stun2dColliders found;
    OK(stun2d_world_overlap_point(world, xy(10.5f, 0.5f), NULL, &found));
    CHECK(found.count == 1 && found.items[0].body.bits == far.bits);
    OK(stun2d_world_overlap_aabb(world, (Stun2dAabb){{5.8f, 0.8f}, {7, 2}}, NULL, &found));
    CHECK(found.count == 0);

    const Stun2dShapeDef disc = stun2d_circle(2);
    const Stun2dPose between = {{7.5f, 0}, 0};
    OK(stun2d_world_overlap_shape(world, &disc, between, NULL, &found));
    CHECK(found.count == 2);
    Stun2dOverlaps overlaps;
    OK(stun2d_world_overlap_depths(world, &disc, between, NULL, &overlaps));
    NEAR(overlaps.items[0].depth, 0.5, 1e-3);

    Stun2dNearestPoint nearest;
    OK(stun2d_world_nearest_point(world, xy(2, 4), INFINITY, NULL, &nearest));
    NEAR(nearest.distance, 4, 1e-4);
    OK(stun2d_world_nearest_point(world, xy(2, 4), 3, NULL, &nearest));
    CHECK(!nearest.is_set);
}

TEST(contacts_carry_a_resting_weight) {
    Stun2dBodyId ground = add_ground(world), box = add_dynamic(world, 0, 0.5f, stun2d_box(3, 1));
    run(world, 20);
    Stun2dContactPoints contacts;
    OK(stun2d_body_contacts(world, box, &contacts));
    CHECK(contacts.count == 2 && contacts.items[0].other.body.bits == ground.bits);
    NEAR(contacts.items[0].normal.y, -1, 1e-4);
    NEAR(contacts.items[0].impulse + contacts.items[1].impulse, 3 * G / 60, 0.01);
}
