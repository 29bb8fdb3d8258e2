// Random numbers. Each function does what its namesake in the CPU's Samplers and PortableMath does, step for step.

__forceinline__ uint64 op_philox(uint64 counter, uint64 key) {
  uint32 low = counter, high = counter >> 32;
#pragma unroll
  for (uint32 round = 0; round < 10; round++) {
    const uint64 product = uint64(low) * 0xd256d193u;
    low = uint32(product >> 32) ^ high ^ (uint32(key) + round * 0x9e3779b9u);
    high = product;
  }
  return uint64(high) << 32 | low;
}

namespace portable {
constexpr double LN2 = 0.6931471805599453, PI = 3.141592653589793;

template <class T>
__forceinline__ T twice_atanh(T s) {
  T sum = 0;
#pragma unroll
  for (int k = sizeof(T) == 4 ? 4 : 10; k >= 0; k--) {
    sum = sum * (s * s) + T(1) / T(2 * k + 1);
  }
  return 2 * s * sum;
}

__forceinline__ float log(float x) {
  const int exponent = (__float_as_int(x) - 0x3f3504f3) >> 23;
  const float m = __int_as_float(__float_as_int(x) - exponent * (1 << 23));
  return float(exponent) * float(LN2) + twice_atanh((m - 1) / (m + 1));
}

__forceinline__ double log(double x) {
  const int64 exponent = (__double_as_longlong(x) - 0x3fe6a09e667f3bcdll) >> 52;
  const double m = __longlong_as_double(__double_as_longlong(x) - exponent * (1ll << 52));
  return double(exponent) * LN2 + twice_atanh((m - 1) / (m + 1));
}

__forceinline__ double log1p(double x) { return fabs(x) < 0.25 ? twice_atanh(x / (2 + x)) : log(1 + x); }

__forceinline__ double exp(double x) {
  const double bounded = x > -800 ? x : -800, whole = rint(bounded / LN2);
  const double rest = bounded - whole * 0x1.62e42feep-1 - whole * 0x1.a39ef35793c76p-33;
  double sum = 1;
#pragma unroll
  for (int k = 13; k > 0; k--) {
    sum = 1 + sum * rest * (1.0 / k);
  }
  return sum * __longlong_as_double((int64(whole) + 1535) << 52) * 0x1p-512;
}

template <class T>
__forceinline__ T sin(T x) {
  T sum = 1;
#pragma unroll
  for (int k = sizeof(T) == 4 ? 6 : 10; k > 0; k--) {
    sum = 1 - sum * (x * x) * (T(1) / T(2 * k * (2 * k + 1)));
  }
  return x * sum;
}
}  // namespace portable

// The further numbers that one element's draw needs.
struct Draws {
  static constexpr uint32 MOST = 1024;
  uint64 seed;
  uint32 count;

  __forceinline__ uint64 bits() { return op_philox(seed, ++count); }

  __forceinline__ double fraction() { return (double(bits() >> 12) + 0.5) * 0x1p-52; }

  __forceinline__ double normal() {
    const double radius = sqrt(-2 * portable::log(fraction()));
    return radius * portable::sin((fraction() - 0.5) * portable::PI);
  }
};

__forceinline__ float op_draw_normal(uint64 bits, float deviation) {
  const float fraction = (float(uint32(bits >> 32)) + 0.5f) * 0x1p-32f;
  const float angle = float(int32(bits)) * (float(portable::PI) * 0x1p-32f);
  return sqrtf(-2 * portable::log(fraction)) * portable::sin(angle) * deviation;
}

__forceinline__ double op_draw_normal(uint64 bits, double deviation) { return Draws{bits}.normal() * deviation; }

inline double op_draw_gamma(uint64 bits, double shape) {
  Draws draws{bits};
  if (shape == 1) {
    return -portable::log(draws.fraction());
  }
  const double factor = shape < 1 ? portable::exp(portable::log(draws.fraction()) / fabs(shape)) : 1;
  const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3, c = 1 / (3 * sqrt(d));
  while (draws.count < Draws::MOST) {
    const double x = draws.normal(), u = draws.fraction(), t = c * x;
    if (t > -1 && (u < 1 - 0.0331 * (x * x) * (x * x) ||
                   portable::log(u) < x * x / 2 + d * (3 * portable::log1p(t) - t * (3 + t * (3 + t))))) {
      return d * ((1 + t) * (1 + t) * (1 + t)) * factor;
    }
  }
  return shape;
}

inline double log_poisson(double k, double mean) {
  if (k < 16) {
    double factorial = 1;
    for (int i = 2; i <= k; i++) {
      factorial *= i;
    }
    return k * portable::log(mean) - mean - portable::log(factorial);
  }
  const double stirling = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
  return k - mean - k * portable::log1p((k - mean) / mean) - portable::log(2 * portable::PI * k) / 2 - stirling;
}

inline double op_draw_poisson(uint64 bits, double mean) {
  Draws draws{bits};
  if (mean < 10) {
    double k = 0, chance = portable::exp(-fabs(mean));
    for (double rest = draws.fraction() - chance; rest > 0 && chance > 0; rest -= chance) {
      chance *= mean / ++k;
    }
    return k;
  }
  const double b = 0.931 + 2.53 * sqrt(mean), a = 0.02483 * b - 0.059;
  while (draws.count < Draws::MOST) {
    const double u = draws.fraction() - 0.5, v = draws.fraction(), edge = 0.5 - fabs(u);
    const double k = floor((2 * a / edge + b) * u + mean + 0.43);
    if (k >= 0 &&
        ((edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) ||
         portable::log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b)) <= log_poisson(k, mean))) {
      return k;
    }
  }
  return mean;
}

inline double successes(Draws draws, double trials, double p) {
  const double mean = trials * p, failures = trials - mean;
  if (mean < 10) {
    double k = 0, chance = portable::exp(-fabs(trials * portable::log1p(-p)));
    for (double rest = draws.fraction() - chance; rest > 0 && chance > 0 && k < trials; rest -= chance) {
      chance *= (trials - k) / (k + 1) * p / (1 - p);
      k++;
    }
    return k;
  }
  const double deviation = sqrt(mean * (1 - p)), b = 1.15 + 2.53 * deviation, a = 0.0248 * b + 0.01 * p - 0.0873;
  const double mode = floor(mean + p);
  while (draws.count < Draws::MOST) {
    const double u = draws.fraction() - 0.5, v = draws.fraction(), edge = 0.5 - fabs(u);
    const double k = floor((2 * a / edge + b) * u + mean + 0.5);
    if (k >= 0 && k <= trials &&
        ((edge >= 0.07 && v <= 0.92 - 4.2 / b) ||
         portable::log(v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b)) <=
             log_poisson(k, mean) + log_poisson(trials - k, failures) - log_poisson(mode, mean) -
                 log_poisson(trials - mode, failures))) {
      return k;
    }
  }
  return mode;
}

inline double op_draw_binomial(uint64 bits, double trials, double p) {
  const double rarer = successes(Draws{bits}, trials, p > 0.5 ? 1 - p : p);
  return p > 0.5 ? trials - rarer : rarer;
}
