// Scene files, levels, prefabs, rollback, snapshots and drawing.

#include "harness.h"

#include <stdio.h>

static const char PENDULUM[] =
    "{\"bodies\": [{\"name\": \"Gewicht \xc3\xa4\", \"position\": [2, 0], "
    "\"shapes\": [{\"type\": \"circle\", \"radius\": 0.5}]}], "
    "\"joints\": [{\"name\": \"pin\", \"type\": \"revolute\", "
    "\"b\": \"Gewicht \xc3\xa4\", \"anchor\": [0, 0]}], "
    "\"markers\": [{\"name\": \"exit\", \"position\": [3, 4], \"properties\": {\"to\": 2}}]}";
static const char BOB[] = "Gewicht \xc3\xa4";

// A Tiled map with a row of three tiles of 16 pixels, whose tileset is in another file.
static const char MAP[] = "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>"
                          "<tileset firstgid='1' source='tiles.tsx'/>"
                          "<layer name='walls' width='3' height='1'><data encoding='csv'>1,1,1</data></layer></map>";
static const char TILESET[] = "<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>";

static Stun2dBytes bytes_of(const char *text) {
    return (Stun2dBytes){(const uint8_t *)text, strlen(text)};
}

static bool read_tileset(const char *path, Stun2dBytes *bytes, void *name) {
    *bytes = bytes_of(TILESET);
    return strcmp(path, name) == 0;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(a_scene_has_names_and_markers) {
    Stun2dWorld *scene;
    OK(stun2d_world_from_scene(PENDULUM, &scene));
    Stun2dBodyId bob;
    Stun2dJointId pin;
    OK(stun2d_world_find_body(scene, BOB, &bob));
    OK(stun2d_world_find_joint(scene, "pin", &pin));
    run(scene, 20);
    NEAR(hypot(state_of(scene, bob).position.x, state_of(scene, bob).position.y), 2, 0.01);
    const char *name;
    OK(stun2d_body_name(scene, bob, &name));
    CHECK(strcmp(name, BOB) == 0);
    Stun2dMarkers markers;
    OK(stun2d_world_markers(scene, &markers));
    CHECK(markers.count == 1 && markers.items[0].position.y == 4 && strcmp(markers.items[0].name, "exit") == 0);
    CHECK(strcmp(markers.items[0].properties, "{\"to\":2}") == 0);

    Stun2dCordId cord;
    Stun2dTrackId track;
    Stun2dFieldId field;
    Stun2dInstanceId instance;
    FAILS(stun2d_world_find_cord(scene, "pin", &cord), STUN2D_ERROR_NOT_FOUND, "no cord is named `pin`");
    FAILS(stun2d_world_find_track(scene, "pin", &track), STUN2D_ERROR_NOT_FOUND, "no track");
    FAILS(stun2d_world_find_field(scene, "pin", &field), STUN2D_ERROR_NOT_FOUND, "no field");
    FAILS(stun2d_world_find_instance(scene, "pin", &instance), STUN2D_ERROR_NOT_FOUND, "no instance");
    FAILS(stun2d_world_find_body(world, BOB, &bob), STUN2D_ERROR_NOT_FOUND, BOB);
    OK(stun2d_world_free(scene));
}

TEST(a_world_is_written_as_a_scene_file_that_opens) {
    add_dynamic(world, 3, 4, stun2d_box(2, 3));
    Stun2dSceneFile file;
    OK(stun2d_world_to_scene(world, &file));
    CHECK(strcmp(file.warnings, "") == 0);
    write_file("written.json", file.text);
    Stun2dWorld *opened;
    OK(stun2d_world_open("written.json", NULL, &opened));
    Stun2dContents contents;
    OK(stun2d_world_contents(opened, &contents));
    CHECK(contents.bodies.count == 1 && state_of(opened, contents.bodies.items[0]).position.y == 4);
    NEAR(state_of(opened, contents.bodies.items[0]).mass, 6, 1e-5);
    OK(stun2d_world_free(opened));
}

TEST(a_tiled_map_is_imported_from_memory) {
    const char *layers[] = {"walls"};
    const Stun2dImportOptions options = {.pixels_per_meter = stun2d_some(8), .layers = {layers, COUNT(layers)}};
    char tileset[] = "maps/tiles.tsx";
    Stun2dWorld *level;
    FAILS(stun2d_world_parse(bytes_of(MAP), "maps/a.tmx", &options, NULL, NULL, &level), STUN2D_ERROR_SCENE,
          "tiles.tsx");
    OK(stun2d_world_parse(bytes_of(MAP), "maps/a.tmx", &options, read_tileset, tileset, &level));
    Stun2dContents contents;
    OK(stun2d_world_contents(level, &contents));
    Stun2dAabb aabb;
    OK(stun2d_body_aabb(level, contents.bodies.items[0], &aabb));
    NEAR(aabb.max.x - aabb.min.x, 3 * 16 / 8, 1e-4);
    const char *warnings;
    OK(stun2d_world_take_warnings(level, &warnings));
    CHECK(strcmp(warnings, "") == 0);
    OK(stun2d_world_free(level));
    FAILS(stun2d_world_open("missing.tmx", NULL, &level), STUN2D_ERROR_SCENE, "missing.tmx");
    FAILS(stun2d_world_from_scene("{\"bodys\": []}", &level), STUN2D_ERROR_SCENE, "bodys");
}

TEST(a_built_in_scene_plays_its_script) {
    CHECK(strstr(stun2d_example_list(), "harbour: "));
    Stun2dWorld *harbour;
    OK(stun2d_world_from_example("harbour", &harbour));
    Stun2dWaterId sea;
    OK(stun2d_world_find_water(harbour, "sea", &sea));
    // A rollback carries the names and the script to any world.
    OK(stun2d_world_copy(world, harbour));
    OK(stun2d_world_free(harbour));
    Stun2dBodyId crate;
    FAILS(stun2d_world_find_body(world, "crate-4", &crate), STUN2D_ERROR_NOT_FOUND, "crate-4");
    run(world, 50);
    OK(stun2d_world_find_body(world, "crate-4", &crate));
}

TEST(a_prefab_from_a_scene_is_spawned_mirrored_and_scaled) {
    Stun2dPrefab *prefab;
    write_file("pendulum.json", PENDULUM);
    OK(stun2d_prefab_open("pendulum.json", NULL, &prefab));
    const char *warnings;
    OK(stun2d_prefab_warnings(prefab, &warnings));
    CHECK(strcmp(warnings, "") == 0);
    OK(stun2d_prefab_free(prefab));

    OK(stun2d_prefab_from_scene(PENDULUM, &prefab));
    Stun2dPlacement placement = stun2d_placement(xy(10, 0));
    placement.mirrored = true;
    placement.scale = 2;
    Stun2dSpawned spawned;
    OK(stun2d_world_spawn(world, prefab, placement, &spawned));
    OK(stun2d_prefab_free(prefab));
    Stun2dBodyId bob;
    Stun2dJointId pin;
    OK(stun2d_spawned_body(&spawned, BOB, &bob));
    OK(stun2d_spawned_joint(&spawned, "pin", &pin));
    FAILS(stun2d_spawned_body(&spawned, "pin", &bob), STUN2D_ERROR_NOT_FOUND, "pin");
    NEAR(state_of(world, bob).position.x, 10 - 2 * 2, 1e-5);
    NEAR(state_of(world, bob).mass, PI, 1e-4);
    NEAR(spawned.markers.items[0].position.x, 10 - 2 * 3, 1e-5);

    Stun2dInstanceId instance;
    OK(stun2d_body_instance(world, bob, &instance));
    Stun2dContents contents;
    OK(stun2d_instance_contents(world, instance, &contents));
    CHECK(instance.bits == spawned.instance.bits && contents.joints.count == 1);
    CHECK(contents.joints.items[0].bits == pin.bits);
    OK(stun2d_world_remove_instance(world, instance));
    CHECK(counts_of(world).bodies == 0);
}

TEST(a_prefab_copies_some_bodies_or_a_whole_world) {
    Stun2dBodyId ball = add_dynamic(world, 3, 0, stun2d_circle(1));
    add_ground(world);
    Stun2dPrefab *one, *all;
    OK(stun2d_prefab_from_bodies(world, &ball, 1, xy(2, 0), &one));
    OK(stun2d_prefab_from_world(world, &all));
    Stun2dSpawned spawned;
    OK(stun2d_world_spawn(world, one, stun2d_placement(xy(20, 0)), &spawned));
    CHECK(spawned.bodies.count == 1 && spawned.bodies.items[0].original.bits == ball.bits);
    NEAR(state_of(world, spawned.bodies.items[0].id).position.x, 21, 1e-5);
    OK(stun2d_world_spawn(world, all, stun2d_placement(xy(0, 50)), NULL));
    Stun2dInstanceIds instances;
    OK(stun2d_world_instances(world, &instances));
    CHECK(instances.count == 2 && counts_of(world).bodies == 2 + 1 + 2);
    OK(stun2d_prefab_free(one));
    OK(stun2d_prefab_free(all));
}

TEST(a_rollback_brings_back_ids_and_replays_exactly) {
    add_ground(world);
    Stun2dBodyId box = add_dynamic(world, 0, 1, stun2d_box(1, 1));
    Stun2dWorld *saved;
    OK(stun2d_world_clone(world, &saved));
    run(world, 30);
    uint64_t first = hash_of(world);
    const char *differences;
    OK(stun2d_world_diff(world, saved, &differences));
    CHECK(first != hash_of(saved) && strstr(differences, "position"));
    OK(stun2d_world_remove_body(world, box));

    OK(stun2d_world_copy(world, saved));
    OK(stun2d_world_copy(world, world));
    CHECK(state_of(world, box).position.y == 1);
    run(world, 30);
    CHECK(hash_of(world) == first);
    OK(stun2d_world_free(saved));
}

TEST(a_snapshot_loads_and_restores_exactly) {
    add_ground(world);
    add_dynamic(world, 0, 1, stun2d_box(1, 1));
    run(world, 20);
    Stun2dBytes snapshot;
    OK(stun2d_world_save(world, &snapshot));
    run(world, 10);
    uint64_t unbroken = hash_of(world);

    Stun2dWorld *loaded;
    FAILS(stun2d_world_load(snapshot.items, snapshot.count - 1, &loaded), STUN2D_ERROR_SNAPSHOT, "snapshot");
    OK(stun2d_world_load(snapshot.items, snapshot.count, &loaded));
    OK(stun2d_world_restore(world, snapshot.items, snapshot.count));
    run(loaded, 10);
    run(world, 10);
    CHECK(hash_of(loaded) == unbroken && hash_of(world) == unbroken);
    OK(stun2d_world_free(loaded));
}

TEST(local_tags_are_left_out_of_the_hash) {
    Stun2dBodyId ball = add_dynamic(world, 0, 0, stun2d_circle(1));
    OK(stun2d_world_set_local_tags(world, true));
    uint64_t before = hash_of(world);
    OK(stun2d_body_set_tag(world, ball, (uintptr_t)&ball));
    CHECK(hash_of(world) == before);
}

TEST(a_recording_gives_bytes_until_it_is_stopped) {
    Stun2dBytes start, end;
    OK(stun2d_world_start_recording(world));
    OK(stun2d_world_take_recording(world, &start));
    add_ground(world);
    OK(stun2d_world_stop_recording(world, &end));
    CHECK(start.count > 0 && end.count > 0);
    FAILS(stun2d_world_take_recording(world, &end), STUN2D_ERROR_INVALID, "no recording");
}

TEST(a_drawing_has_each_shape_where_it_is) {
    add_ground(world);
    Stun2dBodyId ball = add_dynamic(world, 0, 5, stun2d_circle(0.75f));
    OK(stun2d_body_set_tag(world, ball, 6));
    OK(stun2d_body_set_velocity(world, ball, xy(60, 0)));
    run(world, 1);
    Stun2dFigures figures;
    OK(stun2d_world_draw(world, 0.25f, false, &figures));
    const Stun2dFigure *ground = &figures.items[0], *disc = &figures.items[1];
    CHECK(ground->kind == STUN2D_FIGURE_KIND_POLYGON && ground->role == STUN2D_ROLE_STATIC &&
          ground->points.count == 4);
    NEAR(fabs(ground->points.items[3].x), 50, 1e-4);
    CHECK(disc->kind == STUN2D_FIGURE_KIND_CIRCLE && disc->role == STUN2D_ROLE_DYNAMIC && disc->tag == 6);
    CHECK(disc->radius == 0.75f && disc->fill.a == 255 && stun2d_background().a == 255);
    NEAR(disc->points.items[0].x, 0.25, 1e-4);
}

TEST(a_button_of_a_scene_drives_its_car) {
    FAILS(stun2d_world_set_button(world, "left", true), STUN2D_ERROR_INVALID, "no buttons");
    Stun2dWorld *road;
    OK(stun2d_world_from_example("car", &road));
    OK(stun2d_world_set_button(road, "left", true));
    run(road, 30);
    Stun2dBodyId car;
    OK(stun2d_world_find_body(road, "car", &car));
    Stun2dVec2 velocity = state_of(road, car).velocity;
    CHECK(velocity.x < -1);
    OK(stun2d_world_free(road));
}
