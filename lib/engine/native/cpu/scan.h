// The recurrence over a packed batch, forward and backward. kernels/scan.ts defines the shapes, and
// kernels/cells.ts the arithmetic.
#pragma once
#include "activations.h"
#include "gemm.h"

// In both cells, for one token: x is its projected input, u is previous · weights + bias, s what is saved for the
// backward pass, and `before` what the previous token saved.
struct Gru {
  static constexpr int GATES = 3, SAVED = 4;

  static void forward(Index n, const float* x, const float* u, const float* previous, const float*, float* h, float* s) {
#pragma omp simd
    for (Index j = 0; j < n; j++) {
      const float reset = sigmoid(x[j] + u[j]), update = sigmoid(x[n + j] + u[n + j]);
      const float candidate = fastTanh(x[2 * n + j] + reset * u[2 * n + j]);
      h[j] = candidate + update * (previous[j] - candidate);
      s[j] = reset, s[n + j] = update, s[2 * n + j] = candidate, s[3 * n + j] = u[2 * n + j];
    }
  }

  static void backward(Index n, const float* dy, const float* s, const float* previous, const float*, float* carry,
                       float*, float* dx, float* du) {
#pragma omp simd
    for (Index j = 0; j < n; j++) {
      const float reset = s[j], update = s[n + j], candidate = s[2 * n + j], dh = dy[j] + carry[j];
      const float dCandidate = dh * (1 - update) * (1 - candidate * candidate);
      du[j] = dx[j] = dCandidate * s[3 * n + j] * reset * (1 - reset);
      du[n + j] = dx[n + j] = dh * (previous[j] - candidate) * update * (1 - update);
      dx[2 * n + j] = dCandidate, du[2 * n + j] = dCandidate * reset;
      carry[j] = dh * update;
    }
  }
};

struct Lstm {
  static constexpr int GATES = 4, SAVED = 5;

  static void forward(Index n, const float* x, const float* u, const float*, const float* before, float* h, float* s) {
#pragma omp simd
    for (Index j = 0; j < n; j++) {
      const float input = sigmoid(x[j] + u[j]), forget = sigmoid(x[n + j] + u[n + j]);
      const float candidate = fastTanh(x[2 * n + j] + u[2 * n + j]), output = sigmoid(x[3 * n + j] + u[3 * n + j]);
      const float memory = forget * before[4 * n + j] + input * candidate;
      h[j] = output * fastTanh(memory);
      s[j] = input, s[n + j] = forget, s[2 * n + j] = candidate, s[3 * n + j] = output, s[4 * n + j] = memory;
    }
  }

  static void backward(Index n, const float* dy, const float* s, const float*, const float* before, float* carry,
                       float* memoryCarry, float* dx, float* du) {
#pragma omp simd
    for (Index j = 0; j < n; j++) {
      const float input = s[j], forget = s[n + j], candidate = s[2 * n + j], output = s[3 * n + j];
      const float squashed = fastTanh(s[4 * n + j]), dh = dy[j] + carry[j];
      const float dMemory = memoryCarry[j] + dh * output * (1 - squashed * squashed);
      du[j] = dx[j] = dMemory * candidate * input * (1 - input);
      du[n + j] = dx[n + j] = dMemory * before[4 * n + j] * forget * (1 - forget);
      du[2 * n + j] = dx[2 * n + j] = dMemory * input * (1 - candidate * candidate);
      du[3 * n + j] = dx[3 * n + j] = dh * squashed * output * (1 - output);
      carry[j] = 0, memoryCarry[j] = dMemory * forget;
    }
  }
};

struct Batch {
  const int32_t* spans;  // The first row and the length of each document, longest first.
  Index documents, tokens, directions, hidden;
};

// One thread's share: a direction, and every `stride`th document.
struct Share {
  const Batch& batch;
  Index direction, first, stride;

  const int32_t* span(Index i) const { return batch.spans + 2 * (first + i * stride); }
  Index size() const { return ceilDiv(batch.documents - first, stride); }
  Index row(Index i, Index step) const { return span(i)[0] + (direction == 0 ? step : span(i)[1] - 1 - step); }
  Index active(Index step) const {
    Index count = 0;
    while (count < size() && span(count)[1] > step) count++;
    return count;
  }
  // Offsets, in rows, into arrays shaped [tokens, directions, ...] and [directions, tokens, ...].
  Index byToken(Index i, Index step) const { return row(i, step) * batch.directions + direction; }
  Index byDirection(Index i, Index step) const { return direction * batch.tokens + row(i, step); }
};

// A step's tokens lie far apart, so the next one's rows are asked for while this one's are worked on.
inline void prefetch(const float* row, Index length) {
  for (Index j = 0; j < length; j += 16) __builtin_prefetch(row + j, 0, 2);
}

template <class Work>
void forShares(const Batch& batch, Work work) {
  const Index stride = std::min(batch.documents, ceilDiv(pool->threads, batch.directions));
  pool->run(batch.directions * stride, [&](Index task) { work(Share{batch, task / stride, task % stride, stride}); });
}

template <class Cell>
void scan(const Batch& batch, const float* x, const float* weights, const float* bias, float* h, float* saved) {
  const Index n = batch.hidden, gates = Cell::GATES * n, kept = Cell::SAVED * n;
  forShares(batch, [&](const Share& share) {
    Panels& panels = Panels::ofThisThread();
    panels.pack({weights + share.direction * n * gates, gates, 1}, n, gates);
    std::vector<float> u(share.size() * gates), zeros(kept);
    std::vector<const float*> previous(share.size(), zeros.data()), biases(share.size(), bias + share.direction * gates);
    std::vector<float*> products(share.size());
    for (Index i = 0; i < share.size(); i++) products[i] = &u[i * gates];
    for (Index step = 0, count; (count = share.active(step)) > 0; step++) {
      if (step > 0) panels.multiply(previous.data(), 1, biases.data(), products.data(), count);
      for (Index i = 0; i < count; i++) {
        const Index at = share.byToken(i, step), next = std::min(i + 1, count - 1);
        prefetch(x + share.byToken(next, step) * gates, gates);
        prefetch(saved + share.byDirection(next, step) * kept, kept);
        const float* before = step > 0 ? saved + share.byDirection(i, step - 1) * kept : zeros.data();
        Cell::forward(n, x + at * gates, step > 0 ? products[i] : biases[i], previous[i], before, h + at * n,
                      saved + share.byDirection(i, step) * kept);
        previous[i] = h + at * n;
      }
    }
  });
}

template <class Cell>
void scanGradient(const Batch& batch, const float* dy, const float* h, const float* saved, const float* weights,
                  float* dx, float* du, float* previous) {
  const Index n = batch.hidden, gates = Cell::GATES * n, kept = Cell::SAVED * n;
  forShares(batch, [&](const Share& share) {
    Panels& panels = Panels::ofThisThread();
    panels.pack({weights + share.direction * n * gates, 1, gates}, gates, n);
    std::vector<float> carried(share.size() * 2 * n), zeros(kept);
    std::vector<const float*> gradients(share.size());
    std::vector<float*> carries(share.size());
    for (Index step = share.span(0)[1] - 1; step >= 0; step--) {
      const Index count = share.active(step);
      for (Index i = 0; i < count; i++) {
        const Index at = share.byToken(i, step), own = share.byDirection(i, step), next = std::min(i + 1, count - 1);
        prefetch(saved + share.byDirection(next, step) * kept, kept);
        prefetch(dy + share.byToken(next, step) * n, n);
        std::copy_n(step > 0 ? h + share.byToken(i, step - 1) * n : zeros.data(), n, previous + own * n);
        const float* before = step > 0 ? saved + share.byDirection(i, step - 1) * kept : zeros.data();
        carries[i] = &carried[i * 2 * n], gradients[i] = du + own * gates;
        Cell::backward(n, dy + at * n, saved + own * kept, previous + own * n, before, carries[i], carries[i] + n,
                       dx + at * gates, du + own * gates);
      }
      if (step > 0) panels.multiply(gradients.data(), 1, carries.data(), carries.data(), count);
    }
  });
}
