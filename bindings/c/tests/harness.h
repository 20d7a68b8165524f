// The checks and the helpers that the tests share.

#ifndef HARNESS_H
#define HARNESS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <stun2d.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265f
// The gravity of each test's world.
#define G 10.0f

// Defines a test, and adds it to those that `main` runs. It is given an empty world.
#define TEST(name)                                                                                                     \
    static void name(Stun2dWorld *world);                                                                              \
    __attribute__((constructor)) static void add_##name(void) {                                                        \
        add_test(#name, name);                                                                                         \
    }                                                                                                                  \
    static void name(__attribute__((unused)) Stun2dWorld *world)

#define CHECK(condition) check_true(condition, #condition, __FILE__, __LINE__)
#define NEAR(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define OK(call) check_status(call, STUN2D_OK, "", __FILE__, __LINE__)
// The call must give this status, and a message that has these words in it.
#define FAILS(call, status, words) check_status(call, status, words, __FILE__, __LINE__)

void add_test(const char *name, void (*test)(Stun2dWorld *));
void check_true(bool holds, const char *text, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *text, const char *file, int line);
void check_status(Stun2dStatus status, Stun2dStatus expected, const char *words, const char *file, int line);

// No body. In a joint, that is the world.
extern const Stun2dBodyId NO_BODY;

Stun2dVec2 xy(float x, float y);
Stun2dBodyId add_dynamic(Stun2dWorld *world, float x, float y, Stun2dShapeDef shape);
Stun2dBodyId add_static(Stun2dWorld *world, float x, float y, Stun2dShapeDef shape);
// A wide floor whose top is at y = 0.
Stun2dBodyId add_ground(Stun2dWorld *world);
Stun2dJointId add_joint(Stun2dWorld *world, Stun2dJointDef joint);
Stun2dShapeId first_shape(Stun2dWorld *world, Stun2dBodyId body);
Stun2dBodyState state_of(const Stun2dWorld *world, Stun2dBodyId body);
Stun2dCounts counts_of(const Stun2dWorld *world);
uint64_t hash_of(const Stun2dWorld *world);
void run(Stun2dWorld *world, int steps);
// Steps until there is an event of this kind, which must be within two seconds.
Stun2dEvent run_until(Stun2dWorld *world, Stun2dEventKind kind);

#endif
