// The algorithms of GridKernels, as one would write them in CUDA C.
constexpr int TILE = 16, BODIES_PER_BLOCK = 128, BINS = 256;

__global__ void saxpy(int n, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] += a * x[i];
  }
}

__global__ void stencil(int width, int height, const float* before, float* after) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
    const int at = y * width + x;
    after[at] = 0.25f * (before[at - 1] + before[at + 1] + before[at - width] + before[at + width]);
  }
}

__global__ void accelerate(int count, const float* bodies, float* accelerations) {
  __shared__ float tile[4 * BODIES_PER_BLOCK];
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, own = min(thread, count - 1);
  const float x = bodies[4 * own], y = bodies[4 * own + 1], z = bodies[4 * own + 2];
  float sum[3] = {};
  for (int first = 0; first < count; first += BODIES_PER_BLOCK) {
    for (int i = threadIdx.x; i < 4 * BODIES_PER_BLOCK; i += BODIES_PER_BLOCK) {
      tile[i] = 4 * first + i < 4 * count ? bodies[4 * first + i] : 0;
    }
    __syncthreads();
    for (int other = 0; other < BODIES_PER_BLOCK; other++) {
      const float dx = tile[4 * other] - x, dy = tile[4 * other + 1] - y, dz = tile[4 * other + 2] - z;
      const float squared = fmaf(dx, dx, fmaf(dy, dy, fmaf(dz, dz, 1e-3f)));
      const float pull = tile[4 * other + 3] / (squared * sqrtf(squared));
      sum[0] += pull * dx;
      sum[1] += pull * dy;
      sum[2] += pull * dz;
    }
    __syncthreads();
  }
  if (thread < count) {
    for (int axis = 0; axis < 3; axis++) {
      accelerations[3 * own + axis] = sum[axis];
    }
  }
}

__global__ void matmul(int n, const float* a, const float* b, float* product) {
  __shared__ float left[TILE][TILE], right[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int column = blockIdx.x * blockDim.x + x, row = blockIdx.y * blockDim.y + y;
  float sum = 0;
  for (int first = 0; first < n; first += TILE) {
    left[y][x] = row < n && first + x < n ? a[row * n + first + x] : 0;
    right[y][x] = column < n && first + y < n ? b[(first + y) * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < TILE; k++) {
      sum += left[y][k] * right[k][x];
    }
    __syncthreads();
  }
  if (row < n && column < n) {
    product[row * n + column] = sum;
  }
}

__global__ void histogram(int n, const float* values, int* counts) {
  __shared__ int own[BINS];
  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) {
    own[bin] = 0;
  }
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(own + int(values[i] * BINS), 1);
  }
  __syncthreads();
  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) {
    atomicAdd(counts + bin, own[bin]);
  }
}
