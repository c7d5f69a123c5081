/*
 * SIMD arithmetic on four floats at a time. It uses only SSE, which every x86-64 has, and is plain
 * C elsewhere.
 */
#pragma once

#include <math.h>
#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum {
    LANES = 4
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_truths __attribute__((vector_size(LANES * sizeof(int32_t))));

static inline lanes lanes_all(float value)
{
    return (lanes){value, value, value, value};
}

static inline lanes lanes_pick(lane_truths first, lanes a, lanes b)
{
    return (lanes)((first & (lane_truths)a) | (~first & (lane_truths)b));
}

static inline lanes lanes_min(lanes a, lanes b)
{
#ifdef __SSE__
    return _mm_min_ps(a, b);
#else
    return lanes_pick(a < b, a, b);
#endif
}

static inline lanes lanes_max(lanes a, lanes b)
{
#ifdef __SSE__
    return _mm_max_ps(a, b);
#else
    return lanes_pick(a > b, a, b);
#endif
}

static inline lanes lanes_sqrt(lanes a)
{
#ifdef __SSE__
    return _mm_sqrt_ps(a);
#else
    return (lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

/* Returns the dot products of four pairs of vectors, each given as its X, Y and Z lanes. */
static inline lanes lanes_dot(const lanes a[3], const lanes b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* A bit for each lane. */
static inline unsigned lanes_bits(lane_truths truths)
{
#ifdef __SSE__
    return (unsigned)_mm_movemask_ps((lanes)truths);
#else
    return (unsigned)((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
#endif
}
