// Functions with no branch and no call, so that the compiler turns loops over them into vector instructions.
#pragma once
#include <cstdint>
#include <cstring>

// e to the x, within 2 parts in 10 million; x is first held between -87 and 87. NaN stays NaN.
inline float fastExp(float x) {
  x = x < -87.f ? -87.f : x;
  x = x > 87.f ? 87.f : x;
  // Adding 1.5 * 2^23 rounds x / ln 2 to a whole number n, which lands in the low bits.
  const float shifted = x * 1.44269504f + 12582912.f, n = shifted - 12582912.f;
  const float r = x - n * 0.693359375f + n * 2.12194440e-4f;
  const float series =
      1 + r * (1 + r * (1 / 2.f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f + r * (1 / 720.f + r * (1 / 5040.f)))))));
  uint32_t bits;
  std::memcpy(&bits, &shifted, 4);
  bits = (bits + 127) << 23;
  float power;
  std::memcpy(&power, &bits, 4);
  return series * power;
}

inline float sigmoid(float x) { return 1 / (1 + fastExp(-x)); }
inline float fastTanh(float x) { return 2 * sigmoid(2 * x) - 1; }

// The same as mix32 in base/random.ts.
inline uint32_t mix32(uint32_t value) {
  value = (value ^ value >> 16) * 0x85ebca6bu;
  value = (value ^ value >> 13) * 0xc2b2ae35u;
  return value ^ value >> 16;
}
