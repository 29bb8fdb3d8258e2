// The states of floating-point sums. Beside the plain sum they keep scaled ones, which count only where that has left
// the type's range. Where the memory sets the pace, the extra arithmetic costs no time.

template <Reduction KIND, class Value, class T>
struct Sum {
  static constexpr T DOWN = 1 / 18446744073709551616.0;  // 2^-64
  T plain, reduced;

  static __forceinline__ Sum none() { return {}; }
  static __forceinline__ Sum of_number(T x) { return {x, x * DOWN}; }
  static __forceinline__ Sum of(Value value, Index) { return of_number(widen(value)); }

  __forceinline__ void take(Sum other) {
    plain += other.plain;
    reduced += other.reduced;
  }

  __forceinline__ auto number(uint64 count) const {
    if constexpr (KIND == MEAN) {
      return isfinite(plain) ? plain / double(count) : reduced / double(count) / DOWN;
    } else {
      return isfinite(plain) ? plain : reduced / DOWN;
    }
  }

  __forceinline__ Value result(uint64 count, double) const { return convert<Value>(number(count)); }
};

template <Reduction KIND, class T>
struct Sum<KIND, Complex<T>, Complex<T> > {
  using Part = Sum<KIND, T, T>;
  Part real, imaginary;

  static __forceinline__ Sum none() { return {}; }

  static __forceinline__ Sum of(Complex<T> value, Index) {
    return {Part::of_number(value.real), Part::of_number(value.imaginary)};
  }

  __forceinline__ void take(Sum other) {
    real.take(other.real);
    imaginary.take(other.imaginary);
  }

  __forceinline__ Complex<T> result(uint64 count, double) const {
    return {T(real.number(count)), T(imaginary.number(count))};
  }
};

template <Reduction KIND, class Value, class T>
struct Squares {
  // 2^90 and 2^600, and the sums below which squares that underflow would matter: 2^-70 and 2^-900.
  static constexpr T UP = sizeof(T) == 4 ? 1.2379400392853803e27 : 4.149515568880993e180;
  static constexpr T TINY = sizeof(T) == 4 ? 8.470329472543003e-22 : 1.1830521861667747e-271;
  T plain, reduced, enlarged;

  static __forceinline__ Squares none() { return {}; }

  static __forceinline__ Squares of_number(T x) {
    const T down = x * (1 / UP), up = x * UP;
    return {x * x, down * down, up * up};
  }

  static __forceinline__ Squares of_number(Complex<T> z) {
    Squares both = of_number(z.real);
    both.take(of_number(z.imaginary));
    return both;
  }

  static __forceinline__ Squares of(Value value, Index) { return of_number(widen(value)); }

  __forceinline__ void take(Squares other) {
    plain += other.plain;
    reduced += other.reduced;
    enlarged += other.enlarged;
  }

  __forceinline__ Value result(uint64, double divisor) const {
    const bool large = !(plain < 1 / TINY), small = plain < TINY;
    const T mean = (large ? reduced : small ? enlarged : plain) / T(divisor), unit = large ? UP : small ? 1 / UP : 1;
    const T total = KIND == SQUARES ? mean * unit * unit : op_sqrt(mean) * unit;
    return as_real(total, Value());
  }

  template <class Stored>
  static __forceinline__ Stored as_real(T x, Stored) {
    return convert<Stored>(x);
  }

  static __forceinline__ Complex<T> as_real(T x, Complex<T>) { return {x, 0}; }
};

template <class Value, class T>
struct LogOfSum {
  T ones, rest;

  static __forceinline__ LogOfSum none() { return {}; }

  static __forceinline__ LogOfSum of(Value value, Index) {
    const T x = widen(value);
    return {T(x == 1), x == 1 ? T(0) : x};
  }

  __forceinline__ void take(LogOfSum other) {
    ones += other.ones;
    rest += other.rest;
  }

  __forceinline__ Value result(uint64, double) const {
    return convert<Value>(ones == 0 ? op_log(rest) : op_log1p(ones - 1 + rest));
  }
};
