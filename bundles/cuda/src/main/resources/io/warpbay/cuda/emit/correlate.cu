// Correlates a contiguous stack of images with one filter. A block computes a tile of the result from one piece of the
// filter at a time, and a thread EACH neighbours in a row, over a window that slides through its registers.
// Twice a tile's columns are VARIANT, with one more if what lies outside an image is left out and no zero.

constexpr int EACH = 8;
constexpr bool LEAVES_OUT = VARIANT % 2;
constexpr int TILE_COLUMNS = VARIANT / 2, TILE_ROWS = THREADS * EACH / TILE_COLUMNS;
// Only a filter of one row gets the widest tiles. The box is the part of the image that a tile reads for a piece.
constexpr int PIECE_ROWS = TILE_COLUMNS > 256 ? 1 : 8, PIECE_COLUMNS = TILE_COLUMNS > 256 ? 512 : 32;
constexpr int BOX_ROWS = TILE_ROWS + PIECE_ROWS - 1, BOX_COLUMNS = TILE_COLUMNS + PIECE_COLUMNS;

struct Size {
  int64 rows, columns;
};

struct Arguments {
  Operands operands;
  // `before` is how far the first window reaches beyond the image.
  Size image, filter, result, before, tiles;
};

// Threads read EACH columns apart, which these gaps spread over all banks.
constexpr int spaced(uint32 place) { return place + place / EACH; }

// Returns how many places of a range lie before a position.
__forceinline__ int clamped(int64 position, int length) { return min(max(position, int64(0)), int64(length)); }

// Copies the first rows and columns of a box that begins at some place of a matrix, with zeros past the matrix's edges.
template <int COLUMNS>
__forceinline__ void stage(Value* box, int rows, int columns, const Value* matrix, Size size, int64 top, int64 left) {
  const int first_row = clamped(-top, rows), first_column = clamped(-left, columns);
  const uint32 rows_inside = clamped(size.rows - top, rows) - first_row;
  const uint32 columns_inside = clamped(size.columns - left, columns) - first_column;
  const Value* corner = matrix + top * size.columns + left;
  for (uint32 first = threadIdx.x; first < rows * COLUMNS; first += EACH * THREADS) {
    // All loads are under way before the first is needed.
    Value values[EACH];
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      const uint32 row = (first + i * THREADS) / COLUMNS, column = (first + i * THREADS) % COLUMNS;
      const bool inside = row - first_row < rows_inside && column - first_column < columns_inside;
      values[i] = inside ? corner[row * size.columns + column] : Value(0);
    }
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      if (first + i * THREADS < rows * COLUMNS) {
        box[spaced(first) + spaced(i * THREADS)] = values[i];
      }
    }
  }
}

// Moves the window on, and applies up to EACH taps.
__forceinline__ void slide(Value (&sums)[EACH], Value (&window)[2 * EACH], const Value* next, const Value* taps,
                           int count) {
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    window[i] = window[EACH + i];
    window[EACH + i] = next[i];
  }
#pragma unroll
  for (int k = 0; k < EACH; k++) {
    if (k < count) {
#pragma unroll
      for (int i = 0; i < EACH; i++) {
        sums[i] = fma(window[i + k], taps[k], sums[i]);
      }
    }
  }
}

__forceinline__ void add_row(Value (&sums)[EACH], const Value* values, const Value* taps, int count) {
  Value window[2 * EACH];
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    window[EACH + i] = values[i];
  }
#pragma unroll 2
  for (; count > EACH; count -= EACH, taps += spaced(EACH)) {
    values += spaced(EACH);
    slide(sums, window, values, taps, EACH);
  }
  slide(sums, window, values + spaced(EACH), taps, count);
}

__forceinline__ bool has(Size size, int64 row, int64 column) {
  return uint64(row) < size.rows && uint64(column) < size.columns;
}

// For a sum that is not finite: it may have overflowed on the way, or met an infinite tap outside the image.
__forceinline__ Value sum_with_care(const Arguments& arguments, const Value* image, const Value* filter, int64 top,
                                    int64 left) {
  constexpr Value DOWN = 1 / 18446744073709551616.0;  // 2^-64
  Value plain = 0, reduced = 0;
  for (int64 row = top; row < top + arguments.filter.rows; row++) {
#pragma unroll 1
    for (int64 column = left; column < left + arguments.filter.columns; column++, filter++) {
      const Value product = has(arguments.image, row, column) ? image[row * arguments.image.columns + column] * *filter
                            : LEAVES_OUT                      ? Value(0)
                                                              : Value(0) * *filter;
      plain += product;
      reduced += product * DOWN;
    }
  }
  return isfinite(plain) ? plain : reduced / DOWN;
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  __shared__ Value taps[spaced(PIECE_ROWS * PIECE_COLUMNS)], box[spaced(BOX_ROWS * BOX_COLUMNS)];
  const uint32 across = arguments.tiles.columns, down = arguments.tiles.rows;
  const int64 number = blockIdx.x / across / down;
  const int64 top = int64(blockIdx.x / across % down) * TILE_ROWS, left = int64(blockIdx.x % across) * TILE_COLUMNS;
  const Value* image = reinterpret_cast<const Value*>(arguments.operands.first[0]) +
                       number * arguments.image.rows * arguments.image.columns;
  const Value* filter = reinterpret_cast<const Value*>(arguments.operands.first[1]);
  const int64 image_top = top - arguments.before.rows, image_left = left - arguments.before.columns;
  Value* own = box + spaced(threadIdx.x * EACH / TILE_COLUMNS * BOX_COLUMNS + threadIdx.x * EACH % TILE_COLUMNS);

  Value totals[EACH] = {};
  for (int64 row = 0; row < arguments.filter.rows; row += PIECE_ROWS) {
    for (int64 column = 0; column < arguments.filter.columns; column += PIECE_COLUMNS) {
      const int rows = clamped(arguments.filter.rows - row, PIECE_ROWS);
      const int columns = clamped(arguments.filter.columns - column, PIECE_COLUMNS);
      stage<PIECE_COLUMNS>(taps, rows, columns, filter, arguments.filter, row, column);
      stage<BOX_COLUMNS>(box, TILE_ROWS + rows - 1, TILE_COLUMNS + columns - 1, image, arguments.image, image_top + row,
                         image_left + column);
      __syncthreads();
      Value sums[EACH] = {};
#pragma unroll 1
      for (int y = 0; y < rows; y++) {
        add_row(sums, own + y * spaced(BOX_COLUMNS), taps + y * spaced(PIECE_COLUMNS), columns);
      }
#pragma unroll
      for (int i = 0; i < EACH; i++) {
        totals[i] += sums[i];
      }
      __syncthreads();
    }
  }

  // Through the box, so that neighbouring threads write neighbouring results.
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    box[spaced(threadIdx.x * EACH) + i] = totals[i];
  }
  __syncthreads();
  const Size size = arguments.result;
  const int rows = clamped(size.rows - top, TILE_ROWS), columns = clamped(size.columns - left, TILE_COLUMNS);
  Value* corner =
      reinterpret_cast<Value*>(arguments.operands.first[2]) + (number * size.rows + top) * size.columns + left;
#pragma unroll 1
  for (uint32 i = threadIdx.x; i < THREADS * EACH; i += THREADS) {
    const int y = i / TILE_COLUMNS, x = i % TILE_COLUMNS;
    if (y < rows && x < columns) {
      const Value total = box[spaced(i)];
      corner[y * size.columns + x] =
          isfinite(total) ? total : sum_with_care(arguments, image, filter, image_top + y, image_left + x);
    }
  }
}
