// The element-wise operations, on built-in types. Their special cases are NumPy's.
#define OPERATION    \
  template <class T> \
  __forceinline__ T
#define COMPARISON   \
  template <class T> \
  __forceinline__ bool

#define UNARY(name, function)                                         \
  __forceinline__ float op_##name(float x) { return function##f(x); } \
  __forceinline__ double op_##name(double x) { return function(x); }
#define BINARY(name, function)                                                    \
  __forceinline__ float op_##name(float x, float y) { return function##f(x, y); } \
  __forceinline__ double op_##name(double x, double y) { return function(x, y); }

UNARY(acos, acos)
UNARY(acosh, acosh)
UNARY(asin, asin)
UNARY(asinh, asinh)
UNARY(atan, atan)
UNARY(atanh, atanh)
UNARY(ceil, ceil)
UNARY(cos, cos)
UNARY(cosh, cosh)
UNARY(erf, erf)
UNARY(erfc, erfc)
UNARY(erfinv, erfinv)
UNARY(exp, exp)
UNARY(expm1, expm1)
UNARY(floor, floor)
UNARY(gammaln, lgamma)
UNARY(log, log)
UNARY(log1p, log1p)
UNARY(log2, log2)
UNARY(log10, log10)
UNARY(ndtr, normcdf)
UNARY(ndtri, normcdfinv)
UNARY(round, rint)
UNARY(sin, sin)
UNARY(sinh, sinh)
UNARY(sqrt, sqrt)
UNARY(tan, tan)
UNARY(tanh, tanh)
UNARY(trunc, trunc)
BINARY(atan2, atan2)
BINARY(copysign, copysign)
BINARY(hypot, hypot)

OPERATION op_add(T x, T y) { return T(Wrapping<T>(x) + Wrapping<T>(y)); }
OPERATION op_subtract(T x, T y) { return T(Wrapping<T>(x) - Wrapping<T>(y)); }
OPERATION op_multiply(T x, T y) { return T(Wrapping<T>(x) * Wrapping<T>(y)); }
OPERATION op_divide(T x, T y) { return x / y; }
OPERATION op_sign(T x) { return x != x ? x : T(int(x > T(0)) - int(x < T(0))); }
OPERATION op_and(T x, T y) { return x & y; }
OPERATION op_or(T x, T y) { return x | y; }
OPERATION op_xor(T x, T y) { return x ^ y; }
OPERATION op_left_shift(T x, T y) { return uint64(y) < 8 * sizeof(T) ? T(Wrapping<T>(x) << y) : T(0); }
OPERATION op_right_shift(T x, T y) { return uint64(y) < 8 * sizeof(T) ? T(x >> y) : x < T(0) ? T(-1) : T(0); }
OPERATION op_logaddexp(T x, T y) {
  return x == y ? x + T(0.6931471805599453) : (x > y ? x : y) + op_log1p(op_exp(-fabs(x - y)));
}
COMPARISON op_equal(T x, T y) { return x == y; }
COMPARISON op_not_equal(T x, T y) { return x != y; }
COMPARISON op_less(T x, T y) { return x < y; }
COMPARISON op_less_equal(T x, T y) { return x <= y; }

OPERATION op_negative(T x) {
  if constexpr (is_real<T>) {
    return -x;
  } else {
    return op_subtract(T(0), x);
  }
}

OPERATION op_abs(T x) {
  if constexpr (is_real<T>) {
    return fabs(x);
  } else {
    return x < T(0) ? op_negative(x) : x;
  }
}

OPERATION op_maximum(T x, T y) {
  if constexpr (is_real<T>) {
    return x != x || y != y ? x + y : fmax(x, y);
  } else {
    return x > y ? x : y;
  }
}

OPERATION op_minimum(T x, T y) {
  if constexpr (is_real<T>) {
    return x != x || y != y ? x + y : fmin(x, y);
  } else {
    return x < y ? x : y;
  }
}

#if __CUDA_ARCH__ >= 800
__forceinline__ float op_maximum(float x, float y) {
  asm("max.NaN.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
  return x;
}

__forceinline__ float op_minimum(float x, float y) {
  asm("min.NaN.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
  return x;
}
#endif

OPERATION op_remainder(T x, T y) {
  T rest;
  if constexpr (is_real<T>) {
    rest = fmod(x, y);
    if (rest == T(0)) {
      return op_copysign(T(0), y);
    }
  } else {
    rest = y == T(0) || (is_signed<T> && y == T(-1)) ? T(0) : T(x % y);
  }
  return rest != T(0) && (rest < T(0)) != (y < T(0)) ? T(rest + y) : rest;
}

OPERATION op_floor_divide(T x, T y) {
  if constexpr (is_real<T>) {
    if (y == T(0)) {
      return x / y;
    }
    const T rest = fmod(x, y);
    const T quotient = op_round((x - rest) / y) - T(rest != T(0) && (rest < T(0)) != (y < T(0)));
    return quotient == T(0) ? op_copysign(T(0), x / y) : quotient;
  } else {
    if (y == T(0)) {
      return 0;
    }
    // The least value divided by -1 overflows.
    return is_signed<T> && y == T(-1) ? op_negative(x) : T(x / y - (x % y != 0 && (x < T(0)) != (y < T(0))));
  }
}

OPERATION op_pow(T x, T y) {
  if constexpr (is_real<T>) {
    return pow(x, y);
  } else {
    if (y < T(0) && x != T(1) && x != T(-1)) {
      return 0;
    }
    Wrapping<T> result = 1, factor = x;
    for (Wrapping<T> bits = y; bits != 0; bits >>= 1, factor *= factor) {
      result *= bits & 1 ? factor : 1;
    }
    return T(result);
  }
}

// These take stored values. Rounding first to single precision changes no result, so both ways give the same bits.
#if __CUDA_ARCH__ >= 530
#define OF_HALVES(name, instruction)                                      \
  __forceinline__ float16 op_##name(float16 x, float16 y) {               \
    asm(#instruction ".rn.f16 %0, %0, %1;" : "+h"(x.bits) : "h"(y.bits)); \
    return x;                                                             \
  }
#else
#define OF_HALVES(name, instruction) \
  __forceinline__ float16 op_##name(float16 x, float16 y) { return convert<float16>(op_##name(widen(x), widen(y))); }
#endif
OF_HALVES(add, add)
OF_HALVES(subtract, sub)
OF_HALVES(multiply, mul)

// Takes stored values, since the neighbour depends on the type's precision.
OPERATION next_after(T x, T y) {
  if constexpr (is_real<T>) {
    return nextafter(x, y);
  } else {
    const float from = widen(x), to = widen(y);
    if (from != from || to != to || from == to) {
      return from != from ? x : y;
    }
    return {uint16(from == 0 ? (y.bits & 0x8000) | 1 : x.bits + ((from < to) == (from > 0) ? 1 : -1))};
  }
}

// The sign of a stored value. The conversions of float16 drop that of a NaN, so these work on its bits.
COMPARISON has_sign(T x) {
  if constexpr (is_real<T>) {
    return signbit(x);
  } else {
    return x.bits >> 15;
  }
}

OPERATION with_sign(T x, bool negative) {
  if constexpr (is_real<T>) {
    return op_copysign(x, negative ? T(-1) : T(1));
  } else {
    return {uint16((x.bits & 0x7fff) | negative << 15)};
  }
}

// What sums and products need of complex numbers. All else is composed of their parts.

template <class T>
__forceinline__ Complex<T> op_add(Complex<T> x, Complex<T> y) {
  return {x.real + y.real, x.imaginary + y.imaginary};
}

template <class T>
__forceinline__ Complex<T> op_multiply(Complex<T> x, Complex<T> y) {
  return {x.real * y.real - x.imaginary * y.imaginary, x.real * y.imaginary + x.imaginary * y.real};
}

template <class T>
__forceinline__ Complex<T> op_negative(Complex<T> x) {
  return {-x.real, -x.imaginary};
}
