// The steps that reach memory at positions which the expression computes.

template <class T, Access ACCESS, int VIEW>
__forceinline__ T gather(const Operands& operands, const Cursor& at, int lane, int64 distance) {
  return (reinterpret_cast<const T*>(operands.first[VIEW]) + at.offset[VIEW] +
          distance)[distance_of<ACCESS, VIEW>(at, lane)];
}

// The position is the same for all that fail on one axis, so it does not matter which thread writes last.
template <class T>
__forceinline__ T check(T value, int64 position, void* flag) {
  if (position < 0) {
    *static_cast<int64*>(flag) = position;
  }
  return value;
}

template <bool AFTER_EQUALS, class T>
__forceinline__ int64 search(T value, const void* first, int64 length) {
  const auto precedes = [](auto x, auto y) { return x < y || (x == x && y != y); };
  const T* elements = static_cast<const T*>(first);
  const auto counts = [&](int64 place) {
    return AFTER_EQUALS ? !precedes(widen(value), widen(elements[place]))
                        : precedes(widen(elements[place]), widen(value));
  };
  // Edges and grids are mostly evenly spaced, so the two elements around the interpolated place are tried first.
  const float start = widen(elements[0]), span = float(widen(elements[length - 1])) - start;
  const float steps = __fdividef(float(widen(value)) - start, span) * float(length - 1);
  const int64 below = op_minimum<int64>(int32(fmin(fmax(steps, 0.0f), 1e9f)), length - 1),
              above = op_minimum(below + 1, length - 1);
  const bool after_below = counts(below), after_above = counts(above);
  int64 low = after_above ? above + 1 : after_below ? above : 0;
  for (int64 high = after_above ? length : after_below ? above : below; low < high;) {
    const int64 middle = (low + high) >> 1;
    if (counts(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

enum Putting { PUT, PUT_SUM, PUT_MIN, PUT_MAX };

template <class T, Putting>
struct Put {
  int64 position;
  T value;
};
