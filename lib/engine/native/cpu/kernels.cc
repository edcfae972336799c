// The kernels of ../../kernels for the CPU. Those files define the shapes, and check them.
#include <cmath>
#include <stdexcept>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include "op.h"
#include "scan.h"

namespace {

// a [batch, rows, depth] times b [batch, depth, columns]; the options say which of them is stored transposed.
void matMul(Call& call) {
  const bool flipA = call.options[0], flipB = call.options[1];
  const Index batch = call.dim(0, 0), rows = call.dim(0, flipA ? 2 : 1), depth = call.dim(0, flipA ? 1 : 2);
  const Index columns = call.dim(1, flipB ? 1 : 2);
  float* c = call.output({batch, rows, columns});
  pool->run(batch, [&](Index i) {
    const float *a = call.floats(0) + i * rows * depth, *b = call.floats(1) + i * depth * columns;
    gemm(flipA ? View{a, 1, rows} : View{a, depth, 1}, flipB ? View{b, 1, depth} : View{b, columns, 1}, nullptr,
         c + i * rows * columns, rows, depth, columns);
  });
}

void affine(Call& call) {
  const Index rows = call.dim(0, 0), depth = call.dim(0, 1), columns = call.dim(1, 1);
  gemm({call.floats(0), depth, 1}, {call.floats(1), columns, 1}, call.floats(2), call.output({rows, columns}), rows,
       depth, columns);
}

// Threads share out the columns of the result, so the entries may come in any order.
void sparseProduct(Call& call) {
  constexpr Index BLOCK = 256;
  const Index entries = call.size(0), height = call.options[0], width = call.dim(3, 1);
  const int32_t *rows = call.ints(0), *columns = call.ints(1);
  const float *values = call.floats(2), *matrix = call.floats(3);
  float* product = call.output({height, width});
  std::fill_n(product, height * width, 0.0f);
  pool->run(ceilDiv(width, BLOCK), [&](Index block) {
    const Index first = block * BLOCK, end = std::min(width, first + BLOCK);
    for (Index k = 0; k < entries; k++) {
      const float value = values[k], *from = matrix + columns[k] * width;
      float* to = product + rows[k] * width;
#pragma omp simd
      for (Index j = first; j < end; j++) to[j] += value * from[j];
    }
  });
}

template <class Cell>
void scanOp(Call& call) {
  const Batch batch{call.ints(3), call.dim(3, 0), call.dim(0, 0), call.dim(1, 0), call.dim(1, 1)};
  float* h = call.output({batch.tokens, batch.directions * batch.hidden});
  float* saved = call.output({batch.directions, batch.tokens, Cell::SAVED * batch.hidden});
  scan<Cell>(batch, call.floats(0), call.floats(1), call.floats(2), h, saved);
}

template <class Cell>
void scanGradientOp(Call& call) {
  const Batch batch{call.ints(4), call.dim(4, 0), call.dim(0, 0), call.dim(3, 0), call.dim(3, 1)};
  float* dx = call.output({batch.tokens, batch.directions * Cell::GATES * batch.hidden});
  float* du = call.output({batch.directions, batch.tokens, Cell::GATES * batch.hidden});
  float* previous = call.output({batch.directions, batch.tokens, batch.hidden});
  scanGradient<Cell>(batch, call.floats(0), call.floats(1), call.floats(2), call.floats(3), dx, du, previous);
}

void crossEntropy(Call& call) {
  const Index rows = call.dim(0, 0), classes = call.dim(0, 1);
  const int32_t* labels = call.ints(1);
  if (std::any_of(labels, labels + rows, [&](int32_t label) { return label < 0 || label >= classes; })) {
    throw std::out_of_range("a label is not one of the classes");
  }
  float *losses = call.output({rows}), *logSums = call.output({rows});
  forRows(rows, classes, [&](Index first, Index end) {
    for (Index i = first; i < end; i++) {
      const float* logits = call.floats(0) + i * classes;
      float top = logits[0], total = 0;
#pragma omp simd reduction(max : top)
      for (Index j = 0; j < classes; j++) top = logits[j] > top ? logits[j] : top;
#pragma omp simd reduction(+ : total)
      for (Index j = 0; j < classes; j++) total += fastExp(logits[j] - top);
      logSums[i] = top + std::log(total);
      losses[i] = logSums[i] - logits[labels[i]];
    }
  });
}

void crossEntropyGradient(Call& call) {
  const Index rows = call.dim(1, 0), classes = call.dim(1, 1);
  float* gradient = call.output({rows, classes});
  forRows(rows, classes, [&](Index first, Index end) {
    for (Index i = first; i < end; i++) {
      const float dy = call.floats(0)[i], *logits = call.floats(1) + i * classes, logSum = call.floats(3)[i];
      float* out = gradient + i * classes;
#pragma omp simd
      for (Index j = 0; j < classes; j++) out[j] = dy * fastExp(logits[j] - logSum);
      out[call.ints(2)[i]] -= dy;
    }
  });
}

void dropout(Call& call) {
  const float rate = call.options[0], scale = 1 / (1 - rate), *x = call.floats(0);
  const uint32_t key = mix32(call.options[1]), threshold = rate * (1 << 24);
  float* y = call.output(call.shape(0));
  forRows(call.size(0), 1, [=](Index first, Index end) {
    // With a 32-bit counter and no branch, the loop becomes vector instructions.
    const int count = end - first;
    const uint32_t firstKey = key + first;
#pragma omp simd
    for (int i = 0; i < count; i++) {
      const int isKept = int(mix32(firstKey + i) >> 8) >= int(threshold);
      y[first + i] = x[first + i] * (isKept * scale);
    }
  });
}

// Calls update(offset, gradient, count) over a parameter, whose gradient and slots are inputs 1 and 2.
template <class Update>
void forGradient(Call& call, Update update) {
  const Index rows = call.size(2), size = call.size(0);
  if (rows == 0) return forRows(size, 1, [&](Index first, Index end) { update(first, call.floats(1) + first, end - first); });
  const Index width = size / rows;
  const std::vector<float> zeros(width);
  const float* gradient = call.floats(1);
  const int32_t* slots = call.ints(2);
  forRows(rows, width, [&](Index first, Index end) {
    for (Index i = first; i < end; i++) update(i * width, slots[i] < 0 ? zeros.data() : gradient + slots[i] * width, width);
  });
}

// Both updates write to their inputs, which saves a copy of every parameter at every step.
void momentumUpdate(Call& call) {
  const float scale = *call.floats(3), rate = call.options[0], momentum = call.options[1];
  float *weights = call.floats(0), *velocities = call.floats(4);
  forGradient(call, [=](Index offset, const float* gradient, Index count) {
    float *weight = weights + offset, *velocity = velocities + offset;
#pragma omp simd
    for (Index j = 0; j < count; j++) {
      velocity[j] = momentum * velocity[j] + scale * gradient[j];
      weight[j] -= rate * velocity[j];
    }
  });
}

void adamUpdate(Call& call) {
  const float scale = *call.floats(3), rate = call.options[0], beta1 = call.options[1], beta2 = call.options[2];
  const float epsilon = call.options[3];
  float *weights = call.floats(0), *means = call.floats(4), *squares = call.floats(5);
  forGradient(call, [=](Index offset, const float* gradient, Index count) {
    float *weight = weights + offset, *mean = means + offset, *square = squares + offset;
#pragma omp simd
    for (Index j = 0; j < count; j++) {
      const float g = scale * gradient[j];
      mean[j] = beta1 * mean[j] + (1 - beta1) * g;
      square[j] = beta2 * square[j] + (1 - beta2) * g * g;
      weight[j] -= rate * mean[j] / (std::sqrt(square[j]) + epsilon);
    }
  });
}

}  // namespace

extern "C" void lexnorm_register(int threads) {
  // Every isolate of a process calls this, and TensorFlow aborts on a second op of one name.
  if (pool) return;
#if defined(__GLIBC__)
  // Every step frees and allocates the same large blocks. Handing them back to the system costs a page fault for
  // each 4 kB.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 29);
#endif
  pool = new Pool(threads);
  registerOp<matMul>("LexnormMatMul", "ff", 1);
  registerOp<affine>("LexnormAffine", "fff", 1);
  registerOp<sparseProduct>("LexnormSparseProduct", "iiff", 1);
  registerOp<scanOp<Gru>>("LexnormGruScan", "fffi", 2);
  registerOp<scanOp<Lstm>>("LexnormLstmScan", "fffi", 2);
  registerOp<scanGradientOp<Gru>>("LexnormGruScanGradient", "ffffi", 3);
  registerOp<scanGradientOp<Lstm>>("LexnormLstmScanGradient", "ffffi", 3);
  registerOp<crossEntropy>("LexnormCrossEntropy", "fi", 2);
  registerOp<crossEntropyGradient>("LexnormCrossEntropyGradient", "ffif", 1);
  registerOp<dropout>("LexnormDropout", "f", 1);
  registerOp<momentumUpdate>("LexnormMomentumUpdate", "ffiff", 0);
  registerOp<adamUpdate>("LexnormAdamUpdate", "ffifff", 0);
}
