// Events, hooks, the clock and threads.

#include "harness.h"

#include <pthread.h>

TEST(a_hit_has_the_speed_of_the_fall) {
    Stun2dBodyId ground = add_ground(world), ball = add_dynamic(world, 2, 2.3f, stun2d_circle(0.5f));
    OK(stun2d_shape_set_events(world, first_shape(world, ball), true));
    OK(stun2d_body_set_tag(world, ball, 42));
    Stun2dEvent hit = run_until(world, STUN2D_EVENT_KIND_HIT);
    NEAR(hit.speed, sqrt(2 * G * 1.8), 0.2);
    NEAR(hit.point.x, 2, 1e-3);
    CHECK((hit.a.body.bits ^ hit.b.body.bits) == (ground.bits ^ ball.bits) && hit.a.body_tag + hit.b.body_tag == 42);
    run(world, 5);
    OK(stun2d_world_remove_body(world, ball));
    Stun2dEvent end = run_until(world, STUN2D_EVENT_KIND_CONTACT_END);
    CHECK(end.a.body_tag + end.b.body_tag == 42);
}

TEST(a_sensor_reports_a_body_that_falls_through_and_out_of_bounds) {
    Stun2dShapeId sensor = first_shape(world, add_static(world, 0, 0, stun2d_box(4, 1)));
    OK(stun2d_shape_set_sensor(world, sensor, true));
    OK(stun2d_world_set_bounds(world, &(Stun2dAabb){{-9, -3}, {9, 9}}));
    Stun2dBodyId ball = add_dynamic(world, 0, 2, stun2d_circle(0.5f));
    Stun2dEvent event = run_until(world, STUN2D_EVENT_KIND_SENSOR_BEGIN);
    CHECK(event.a.shape.bits == sensor.bits && event.b.body.bits == ball.bits);
    NEAR(state_of(world, ball).position.y, 1, 0.1);
    Stun2dColliders visitors;
    OK(stun2d_shape_visitors(world, sensor, &visitors));
    CHECK(visitors.count == 1 && visitors.items[0].body.bits == ball.bits);
    run_until(world, STUN2D_EVENT_KIND_SENSOR_END);
    NEAR(state_of(world, ball).position.y, -1, 0.15);
    event = run_until(world, STUN2D_EVENT_KIND_REMOVED);
    CHECK(event.a.body.bits == ball.bits && event.reason == STUN2D_REMOVAL_OUT_OF_BOUNDS);
}

TEST(an_overloaded_joint_breaks) {
    Stun2dJointDef weld = stun2d_weld(NO_BODY, add_dynamic(world, 0, 0, stun2d_box(1, 1)), xy(0, 0));
    weld.break_force = stun2d_some(G / 2);
    weld.tag = 9;
    Stun2dJointId joint = add_joint(world, weld);
    Stun2dEvent event = run_until(world, STUN2D_EVENT_KIND_JOINT_BROKEN);
    CHECK(event.joint.bits == joint.bits && event.tag == 9 && event.water.bits == 0);
}

// A box on the ground, which slides at 3 m/s and has hooks on.
static Stun2dBodyId add_slider(Stun2dWorld *world) {
    add_ground(world);
    Stun2dBodyId box = add_dynamic(world, 0, 0.5f, stun2d_box(2, 1));
    OK(stun2d_shape_set_hooks(world, first_shape(world, box), true));
    OK(stun2d_body_set_velocity(world, box, xy(3, 0)));
    return box;
}

static void set_friction(Stun2dContact *contact, void *friction) {
    NEAR(fabs(contact->normal.y), 1, 1e-3);
    contact->friction = *(float *)friction;
}

static void veto(Stun2dContact *contact, void *context) {
    CHECK(context == NULL);
    contact->is_vetoed = true;
}

static void call_back(Stun2dContact *contact, void *world) {
    Stun2dPose pose;
    FAILS(stun2d_body_pose(world, contact->a.body, &pose), STUN2D_ERROR_BUSY, "hook");
    FAILS(stun2d_world_step(world), STUN2D_ERROR_BUSY, "hook");
    FAILS(stun2d_world_free(world), STUN2D_ERROR_BUSY, "hook");
    contact->friction = 0;
}

TEST(a_hook_sets_friction_and_vetoes_contacts) {
    Stun2dBodyId box = add_slider(world);
    float friction = 0.2f;
    for (int step = 0; step < 30; step++) {
        OK(stun2d_world_step_with_hook(world, set_friction, &friction));
    }
    NEAR(state_of(world, box).velocity.x, 3 - 0.2 * G * 0.5, 0.05);
    friction = NAN;
    FAILS(stun2d_world_step_with_hook(world, set_friction, &friction), STUN2D_ERROR_INVALID, "friction is NaN");
    for (int step = 0; step < 6; step++) {
        OK(stun2d_world_step_with_hook(world, veto, NULL));
    }
    NEAR(state_of(world, box).velocity.y, -0.1 * G, 0.01);
}

TEST(a_hook_cannot_call_into_its_world) {
    Stun2dBodyId box = add_slider(world);
    OK(stun2d_world_step_with_hook(world, call_back, world));
    NEAR(state_of(world, box).velocity.x, 3, 1e-4);
}

TEST(the_clock_spends_frames_in_whole_steps) {
    OK(stun2d_world_set_dt(world, 0.02f));
    uint32_t steps;
    OK(stun2d_world_take_steps(world, 0.05f, &steps));
    run(world, (int)steps);
    OK(stun2d_world_set_paused(world, true));
    run(world, 3);
    Stun2dClock clock;
    OK(stun2d_world_clock(world, &clock));
    CHECK(clock.step_count == 2 && clock.dt == 0.02f && clock.is_paused);
    NEAR(clock.time, 0.04, 1e-6);
    NEAR(clock.blend, 0.5, 1e-4);
}

TEST(threads_do_not_change_the_result) {
    add_ground(world);
    for (int i = 0; i < 600; i++) {
        add_dynamic(world, (float)(i % 60 - 30), 0.5f + (float)(i / 60), stun2d_circle(0.5f));
    }
    Stun2dWorld *threaded;
    OK(stun2d_world_clone(world, &threaded));
    OK(stun2d_world_set_threads(threaded, 2));
    run(world, 2);
    run(threaded, 2);
    CHECK(hash_of(world) == hash_of(threaded));
    OK(stun2d_world_free(threaded));
}

static void *use_from_another_thread(void *world) {
    CHECK(strcmp(stun2d_last_error(), "") == 0);
    CHECK(counts_of(world).bodies == 1);
    FAILS(stun2d_world_step(world), STUN2D_ERROR_BUSY, "two threads");
    return NULL;
}

// Runs another thread while a query holds the world.
static bool interrupt(const Stun2dCollider *collider, void *world) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, use_from_another_thread, world) == 0 && pthread_join(thread, NULL) == 0);
    return collider != NULL;
}

TEST(threads_share_a_world_only_to_read_and_have_their_own_errors) {
    add_ground(world);
    FAILS(stun2d_world_set_dt(world, -1), STUN2D_ERROR_INVALID, "dt");
    Stun2dQueryFilter filter = stun2d_query_filter();
    filter.predicate = interrupt;
    filter.context = world;
    Stun2dHit hit;
    OK(stun2d_world_cast_ray(world, xy(0, 1), xy(0, -1), &filter, &hit));
    CHECK(hit.is_hit && strstr(stun2d_last_error(), "dt"));
}
