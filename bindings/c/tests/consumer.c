// The least program that uses the library, to test each way of linking it. It is both C and C++.

#include <math.h>
#include <string.h>
#include <stun2d.h>

int main(void) {
    Stun2dWorld *world;
    Stun2dBodyDef def = stun2d_body_def();
    Stun2dBodyId body;
    Stun2dBodyState state;
    if (stun2d_world_new(NULL, &world) || stun2d_world_add_body(world, &def, &body) || stun2d_world_step(world) ||
        stun2d_body_state(world, body, &state) || stun2d_world_free(world)) {
        return 1;
    }
    bool has_fallen = fabs(state.velocity.y + 9.81 / 60) < 1e-5;
    return has_fallen && strcmp(stun2d_version(), VERSION) == 0 && stun2d_simulation_version() > 0 ? 0 : 1;
}
