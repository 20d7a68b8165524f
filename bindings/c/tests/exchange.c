// Opens a scene file or a snapshot, takes some steps, writes a snapshot, and prints the hash, to compare with the other
// languages. Usage: exchange FILE STEPS SNAPSHOT

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stun2d.h>

static void require(bool holds, const char *problem, const char *path) {
    if (!holds) {
        fprintf(stderr, "exchange: %s%s\n", problem, path);
        exit(EXIT_FAILURE);
    }
}

static void check(Stun2dStatus status) {
    require(status == STUN2D_OK, stun2d_last_error(), "");
}

static Stun2dWorld *open_world(const char *path) {
    Stun2dWorld *world;
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".json") == 0) {
        check(stun2d_world_open(path, NULL, &world));
        return world;
    }
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "cannot open ", path);
    size_t size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(size);
    require(bytes && fread(bytes, 1, size, file) == size && fclose(file) == 0, "cannot read ", path);
    check(stun2d_world_load(bytes, size, &world));
    free(bytes);
    return world;
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: exchange FILE STEPS SNAPSHOT", "");
    Stun2dWorld *world = open_world(argv[1]);
    for (int steps = atoi(argv[2]); steps > 0; steps--) {
        check(stun2d_world_step(world));
    }

    Stun2dBytes snapshot;
    check(stun2d_world_save(world, &snapshot));
    FILE *file = fopen(argv[3], "wb");
    require(file && fwrite(snapshot.items, snapshot.count, 1, file) == 1 && fclose(file) == 0, "cannot write ",
            argv[3]);

    uint64_t hash;
    check(stun2d_world_state_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
    check(stun2d_world_free(world));
    return EXIT_SUCCESS;
}
