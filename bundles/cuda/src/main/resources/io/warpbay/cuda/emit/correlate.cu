// Correlates a contiguous stack of images with one filter. A block computes a tile of the result from one piece of the
// filter at a time, and a thread EACH neighbours in a row, over a window that slides through its registers.
// VARIANT is 1 if what lies outside an image is left out, and 0 if it counts as zero.

constexpr int EACH = 8;

struct Size {
  int64 rows, columns;
};

struct Arguments {
  Operands operands;
  // `before` is how far the first window reaches beyond the image. A piece's columns are a multiple of EACH.
  Size image, filter, result, before, tile, piece;
};

// Threads read EACH columns apart, which these gaps spread over all banks.
__forceinline__ int spaced(int column) { return column + column / EACH; }

__forceinline__ bool has(Size size, int64 row, int64 column) {
  return uint64(row) < size.rows && uint64(column) < size.columns;
}

// Copies a box of a matrix, with zeros past its edges.
template <class Place>
__forceinline__ void stage(Value* box, int rows, int columns, const Value* matrix, Size size, int64 top, int64 left,
                           Place place) {
  const int row_step = THREADS / columns, column_step = THREADS % columns;
#pragma unroll 4
  for (int i = threadIdx.x, row = i / columns, column = i % columns; i < rows * columns; i += THREADS) {
    box[place(row, column)] =
        has(size, top + row, left + column) ? matrix[(top + row) * size.columns + left + column] : Value(0);
    const bool wraps = column + column_step >= columns;
    row += row_step + wraps;
    column += column_step - (wraps ? columns : 0);
  }
}

__forceinline__ void add_row(Value (&sums)[EACH], const Value* values, const Value* taps, int count) {
  Value window[2 * EACH];
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    window[EACH + i] = values[i];
  }
  for (int first = 0; first < count; first += EACH) {
    values += spaced(EACH);
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      window[i] = window[EACH + i];
      window[EACH + i] = values[i];
    }
#pragma unroll
    for (int k = 0; k < EACH; k++) {
      if (first + k < count) {
        const Value tap = taps[first + k];
#pragma unroll
        for (int i = 0; i < EACH; i++) {
          sums[i] = fma(window[i + k], tap, sums[i]);
        }
      }
    }
  }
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
                            : VARIANT == 1                    ? Value(0)
                                                              : Value(0) * *filter;
      plain += product;
      reduced += product * DOWN;
    }
  }
  return isfinite(plain) ? plain : reduced / DOWN;
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  extern __shared__ uint4 shared[];
  const Size size = arguments.result, tile = arguments.tile, piece = arguments.piece;
  const uint32 across = (size.columns + tile.columns - 1) / tile.columns, down = (size.rows + tile.rows - 1) / tile.rows;
  const int64 number = blockIdx.x / across / down;
  const int64 top = blockIdx.x / across % down * tile.rows, left = blockIdx.x % across * tile.columns;
  const Value* image = reinterpret_cast<const Value*>(arguments.operands.first[0]) +
                       number * arguments.image.rows * arguments.image.columns;
  const Value* filter = reinterpret_cast<const Value*>(arguments.operands.first[1]);
  const int64 image_top = top - arguments.before.rows, image_left = left - arguments.before.columns;

  const int tile_columns = tile.columns, piece_columns = piece.columns;
  const int box_rows = tile.rows + piece.rows - 1, box_columns = tile_columns + piece_columns;
  const int pitch = spaced(box_columns);
  Value* taps = reinterpret_cast<Value*>(shared);
  Value* box = taps + piece.rows * piece_columns;
  Value* own = box + threadIdx.x * EACH / tile_columns * pitch + spaced(threadIdx.x * EACH % tile_columns);

  Value totals[EACH] = {};
  for (int64 row = 0; row < arguments.filter.rows; row += piece.rows) {
    for (int64 column = 0; column < arguments.filter.columns; column += piece_columns) {
      stage(taps, piece.rows, piece_columns, filter, arguments.filter, row, column,
            [=](int y, int x) { return y * piece_columns + x; });
      stage(box, box_rows, box_columns, image, arguments.image, image_top + row, image_left + column,
            [=](int y, int x) { return y * pitch + spaced(x); });
      __syncthreads();
      Value sums[EACH] = {};
      const int rows = min(piece.rows, arguments.filter.rows - row);
      const int count = min(piece.columns, arguments.filter.columns - column);
      for (int y = 0; y < rows; y++) {
        add_row(sums, own + y * pitch, taps + y * piece_columns, count);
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
    own[i] = totals[i];
  }
  __syncthreads();
  Value* result = reinterpret_cast<Value*>(arguments.operands.first[2]) + number * size.rows * size.columns;
  const int shift = 31 - __clz(tile_columns);
  for (int i = threadIdx.x; i < THREADS * EACH; i += THREADS) {
    const int y = i >> shift, x = i & (tile_columns - 1);
    if (has(size, top + y, left + x)) {
      const Value total = box[y * pitch + spaced(x)];
      result[(top + y) * size.columns + left + x] =
          isfinite(total) ? total : sum_with_care(arguments, image, filter, image_top + y, image_left + x);
    }
  }
}
