// Factors many small real matrices, one for each thread. Their elements are interleaved, so that neighbouring threads
// reach neighbouring memory. VARIANT is the number of a constant in Factoring.java, which describes the arrays.

enum Factoring { SOLVE, LU, CHOLESKY, EIGH, SVD };

constexpr Value EPSILON = sizeof(Value) == 4 ? 1.1920928955078125e-7 : 2.220446049250313e-16;
// Jacobi's method converges quadratically, and takes about ten.
constexpr int MOST_SWEEPS = 60;

struct Arguments {
  Operands operands;
  // The number of matrices, the first array's shape, and the second one's columns.
  int64 count, rows, columns, other_columns;
};

template <class T>
struct Matrix {
  T* first;
  int64 count;
  int rows, columns;

  __forceinline__ T& operator()(int row, int column = 0) const { return first[(row * columns + column) * count]; }

  __forceinline__ Value greatest(int width) const {
    Value size = 0;
    for (int i = 0; i < rows * width; i++) {
      size = fmax(size, fabs((*this)(i / width, i % width)));
    }
    return size;
  }

  __forceinline__ void swap_rows(int p, int q) const {
    for (int j = 0; j < columns; j++) {
      const T old = (*this)(p, j);
      (*this)(p, j) = (*this)(q, j), (*this)(q, j) = old;
    }
  }

  __forceinline__ void swap_columns(int p, int q) const {
    for (int i = 0; i < rows; i++) {
      const T old = (*this)(i, p);
      (*this)(i, p) = (*this)(i, q), (*this)(i, q) = old;
    }
  }

  __forceinline__ T dot_of_columns(int p, int q) const {
    T sum = 0;
    for (int i = 0; i < rows; i++) {
      sum += (*this)(i, p) * (*this)(i, q);
    }
    return sum;
  }

  __forceinline__ void make_identity() const {
    for (int i = 0; i < rows * columns; i++) {
      (*this)(i / columns, i % columns) = i / columns == i % columns;
    }
  }
};
using Reals = Matrix<Value>;

// The rotation that makes the symmetric matrix (pp, pq; pq, qq) diagonal, by the smaller of the two angles.
struct Rotation {
  Value tangent, cosine, sine;

  __forceinline__ Rotation(Value pp, Value qq, Value pq) {
    const Value cotangent = (qq - pp) / (2 * pq);
    tangent = op_copysign(Value(1), cotangent) / (fabs(cotangent) + op_hypot(cotangent, Value(1)));
    cosine = 1 / op_hypot(tangent, Value(1));
    sine = tangent * cosine;
  }

  __forceinline__ void turn_columns(const Reals& a, int p, int q) const {
    for (int i = 0; i < a.rows; i++) {
      const Value x = a(i, p), y = a(i, q);
      a(i, p) = cosine * x - sine * y, a(i, q) = sine * x + cosine * y;
    }
  }
};

// Eliminates with partial pivoting, and exchanges the rows of `other` alike. Returns the number of exchanges.
template <class T>
int eliminate(const Reals& a, const Matrix<T>& other) {
  int exchanges = 0;
  for (int k = 0; k < min(a.rows, a.columns); k++) {
    int best = k;
    for (int i = k + 1; i < a.rows; i++) {
      best = fabs(a(i, k)) > fabs(a(best, k)) ? i : best;
    }
    if (best != k) {
      a.swap_rows(k, best);
      other.swap_rows(k, best);
      exchanges++;
    }
    const Value pivot = a(k, k);
    for (int i = k + 1; i < a.rows && pivot != 0; i++) {
      const Value factor = a(i, k) /= pivot;
      for (int j = k + 1; j < a.columns; j++) {
        a(i, j) -= factor * a(k, j);
      }
    }
  }
  return exchanges;
}

// Tells whether a matrix holds no NaN, and is zero or of a size that is far from the ends of any range.
__forceinline__ bool is_ordinary(const Reals& a) {
  Value size = 0;
  for (int i = 0; i < a.rows * a.columns; i++) {
    size = op_maximum(size, fabs(a(0, i)));
  }
  return size == 0 || (size > Value(1e-14) && size < Value(1e14));
}

__forceinline__ bool solve(const Reals& a, const Reals& b) {
  eliminate(a, b);
  bool regular = true;
  for (int column = 0; column < b.columns; column++) {
    for (int i = 0; i < a.rows; i++) {
      Value rest = b(i, column);
      for (int j = 0; j < i; j++) {
        rest -= a(i, j) * b(j, column);
      }
      b(i, column) = rest;
    }
    for (int i = a.rows - 1; i >= 0; i--) {
      Value rest = b(i, column);
      for (int j = i + 1; j < a.rows; j++) {
        rest -= a(i, j) * b(j, column);
      }
      b(i, column) = rest / a(i, i);
      regular &= a(i, i) != 0;
    }
  }
  return regular;
}

__forceinline__ bool cholesky(const Reals& a) {
  for (int i = 0; i < a.rows; i++) {
    for (int j = 0; j <= i; j++) {
      Value rest = a(i, j);
      for (int k = 0; k < j; k++) {
        rest -= a(i, k) * a(j, k);
      }
      if (i == j && !(rest > 0)) {
        return false;
      }
      a(i, j) = i == j ? op_sqrt(rest) : rest / a(j, j);
    }
  }
  return true;
}

// Sorts values, and the columns of two matrices with them.
__forceinline__ void sort(const Reals& values, bool descending, const Reals& left, const Reals& right) {
  for (int k = 0; k < values.rows; k++) {
    int best = k;
    for (int i = k + 1; i < values.rows; i++) {
      best = (descending ? values(i) > values(best) : values(i) < values(best)) ? i : best;
    }
    values.swap_rows(k, best);
    left.swap_columns(k, best);
    right.swap_columns(k, best);
  }
}

// Rotates each pair in turn until none needs it, and tells whether that has come about.
template <class Rotate>
bool sweep(int side, Rotate rotate) {
  for (int round = 0; round < MOST_SWEEPS; round++) {
    bool any = false;
    for (int p = 0; p < side; p++) {
      for (int q = p + 1; q < side; q++) {
        any |= rotate(p, q);
      }
    }
    if (!any) {
      return true;
    }
  }
  return false;
}

__forceinline__ bool eigh(const Reals& a, const Reals& vectors, const Reals& values) {
  for (int i = 0; i < a.rows; i++) {
    for (int j = 0; j < i; j++) {
      a(j, i) = a(i, j);
    }
  }
  vectors.make_identity();
  const Value noise = EPSILON * a.greatest(a.columns);
  const bool converged = sweep(a.rows, [&](int p, int q) {
    const Value pp = a(p, p), qq = a(q, q), pq = a(p, q);
    if (fabs(pq) <= EPSILON * fmax(noise, op_sqrt(fabs(pp * qq)))) {
      return false;
    }
    const Rotation rotation(pp, qq, pq);
    rotation.turn_columns(a, p, q);
    rotation.turn_columns(vectors, p, q);
    for (int i = 0; i < a.rows; i++) {
      a(p, i) = a(i, p), a(q, i) = a(i, q);
    }
    a(p, p) = pp - rotation.tangent * pq, a(q, q) = qq + rotation.tangent * pq, a(p, q) = a(q, p) = 0;
    return true;
  });
  for (int i = 0; i < a.rows; i++) {
    values(i) = a(i, i);
  }
  sort(values, false, a, vectors);
  return converged;
}

// Makes a column a unit vector that is orthogonal to those before it, starting from the axis that they cover least.
__forceinline__ void complete(const Reals& u, int column) {
  int axis = 0;
  Value least_covered = 2;
  for (int i = 0; i < u.rows; i++) {
    Value covered = 0;
    for (int j = 0; j < column; j++) {
      covered += u(i, j) * u(i, j);
    }
    axis = covered < least_covered ? i : axis;
    least_covered = fmin(covered, least_covered);
  }
  for (int i = 0; i < u.rows; i++) {
    u(i, column) = i == axis;
  }
  // Twice, for what the first round has lost to rounding.
  for (int step = 0; step < 2 * column; step++) {
    const Value share = u.dot_of_columns(step % column, column);
    for (int i = 0; i < u.rows; i++) {
      u(i, column) -= share * u(i, step % column);
    }
  }
  const Value length = op_sqrt(u.dot_of_columns(column, column));
  for (int i = 0; i < u.rows; i++) {
    u(i, column) /= length;
  }
}

// Rotates the columns until they are orthogonal (Hestenes). Their lengths are then the singular values.
__forceinline__ bool svd(const Reals& u, const Reals& v, const Reals& values) {
  v.make_identity();
  const Value noise = EPSILON / 256 * u.greatest(v.rows), tolerance = EPSILON * op_sqrt(Value(u.rows));
  const bool converged = sweep(v.rows, [&](int p, int q) {
    const Value pp = u.dot_of_columns(p, p), qq = u.dot_of_columns(q, q), pq = u.dot_of_columns(p, q);
    if (op_sqrt(fmin(pp, qq)) <= noise || fabs(pq) <= tolerance * op_sqrt(pp) * op_sqrt(qq)) {
      return false;
    }
    const Rotation rotation(pp, qq, pq);
    rotation.turn_columns(u, p, q);
    rotation.turn_columns(v, p, q);
    return true;
  });
  for (int j = 0; j < v.rows; j++) {
    values(j) = op_sqrt(u.dot_of_columns(j, j));
  }
  sort(values, true, u, v);
  for (int j = 0; j < u.columns; j++) {
    if (j >= v.rows || values(j) <= noise) {
      complete(u, j);
      continue;
    }
    for (int i = 0; i < u.rows; i++) {
      u(i, j) /= values(j);
    }
  }
  return converged;
}

template <class T>
__forceinline__ Matrix<T> matrix(const Arguments& arguments, int view, int64 number, int rows, int columns) {
  return {reinterpret_cast<T*>(arguments.operands.first[view]) + number, arguments.count, rows, columns};
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  const int64 number = int64(blockIdx.x) * blockDim.x + threadIdx.x;
  if (number >= arguments.count) {
    return;
  }
  const int rows = arguments.rows, other = arguments.other_columns;
  const Reals a = matrix<Value>(arguments, 0, number, rows, arguments.columns);
  int32& outcome = matrix<int32>(arguments, VIEWS - 1, number, 1, 1)(0);
  if constexpr (VARIANT == SOLVE) {
    const Reals sides = matrix<Value>(arguments, 1, number, rows, other);
    const int32 unusual = is_ordinary(a) && is_ordinary(sides) ? 0 : 2;
    outcome = unusual | !solve(a, sides);
  } else if constexpr (VARIANT == LU) {
    outcome = eliminate(a, matrix<int64>(arguments, 1, number, rows, 1));
  } else if constexpr (VARIANT == CHOLESKY) {
    outcome = !cholesky(a);
  } else {
    const Reals square = matrix<Value>(arguments, 1, number, other, other);
    const Reals values = matrix<Value>(arguments, 2, number, other, 1);
    outcome = !(VARIANT == EIGH ? eigh(a, square, values) : svd(a, square, values));
  }
}
