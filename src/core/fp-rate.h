/* The false-positive rates that may be asked of a Bloom filter. */
#pragma once

#define DUP_MIN_FP_RATE 1e-9
#define DUP_MAX_FP_RATE 0.5
#define DUP_DEFAULT_FP_RATE 0.001
