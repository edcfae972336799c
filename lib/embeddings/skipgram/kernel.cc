// kernel.ts again, for processors with AVX2, whose vectors are twice as wide as WebAssembly's. That file explains the
// steps. Every sum here has the same terms in the same order as there, so the two give the same bits.
#include <immintrin.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace {

// GROUP, GROUPS_A_STEP and the widest slice are as in layout.ts.
constexpr int GROUP = 8, GROUPS_A_STEP = 4, MAX_SLICE_WIDTH = 1024, MAX_OUTPUTS = 128, LANES = 8, SPINS = 2000;

// Filled by compiled.ts, in this order. The last five are addresses in the shared memory.
struct Layout {
  uint32_t slices, sliceWidth, sliceBytes, outputs, contexts, hidden, groupBytes, scores, plan, starts, parts, table;
};

// Sets each of ROWS targets to a weighted sum of `count` sources or, if ADDS, adds the sum to it. The weight of source
// k for target r is weights[r * byTarget + k * bySource].
template <int ROWS, bool ADDS, class Source>
inline void combine(float* const* targets, Source source, int count, const float* weights, int byTarget, int bySource,
                    int width) {
  constexpr int VECTORS = ROWS == 4 ? 2 : 4;
  for (int column = 0; column < width; column += VECTORS * LANES) {
    __m256 sums[ROWS][VECTORS];
    for (int r = 0; r < ROWS; r++) {
      for (int v = 0; v < VECTORS; v++) sums[r][v] = ADDS ? _mm256_loadu_ps(targets[r] + column + v * LANES) : __m256{};
    }
#pragma GCC unroll 4
    for (int k = 0; k < count; k++) {
      const float* from = source(k) + column;
      for (int r = 0; r < ROWS; r++) {
        const __m256 weight = _mm256_set1_ps(weights[r * byTarget + k * bySource]);
        for (int v = 0; v < VECTORS; v++) sums[r][v] = _mm256_fmadd_ps(weight, _mm256_loadu_ps(from + v * LANES), sums[r][v]);
      }
    }
    for (int r = 0; r < ROWS; r++) {
      for (int v = 0; v < VECTORS; v++) _mm256_storeu_ps(targets[r] + column + v * LANES, sums[r][v]);
    }
  }
}

// One group of words, over one slice of the table.
class Group {
 public:
  Group(char* memory, const Layout& at, int slice, int step, int group)
      : width(at.sliceWidth), outputs(at.outputs),
        table(reinterpret_cast<float*>(memory + at.table + size_t(slice) * at.sliceBytes)),
        hidden(row(at.hidden + group * GROUP)),
        words(reinterpret_cast<int32_t*>(memory + at.plan + (step * GROUPS_A_STEP + group) * at.groupBytes)),
        starts(reinterpret_cast<int32_t*>(memory + at.starts)), parts(reinterpret_cast<int32_t*>(memory + at.parts)) {
    for (int j = 0; j < outputs; j++) outputRows[j] = row(words[GROUP + j]);
  }

  // Rows lie anywhere in memory, so those of the `next` group are asked for while this one is scored.
  void forward(float* scores, const Group& next) const {
    const int width = this->width;
    // A vector holds four numbers of each of two words, and so does the work of two of WebAssembly's.
    alignas(32) __m128 woven[MAX_SLICE_WIDTH / 4][GROUP];
    for (int i = 0; i < GROUP; i++) {
      const int32_t *first = parts + starts[words[i]], count = starts[words[i] + 1] - starts[words[i]];
      const float share = 1.f / count;
      float* mean = hidden + i * width;
      combine<1, false>(&mean, [&](int k) { return row(first[k]); }, count, &share, 0, 0, width);
      for (int c = 0; c < width / 4; c++) woven[c][i] = _mm_loadu_ps(mean + 4 * c);
    }
    for (int j = 0; j < outputs; j += 4) {
      for (int i = 0; i < GROUP; i += 4) {
        __m256 sums[2][4] = {};
        next.fetch(next.outputRows[j + i / 2]), next.fetch(next.outputRows[j + i / 2 + 1]);
        if (j < 4 * GROUP && i == 0) next.fetch(next.row(next.words[j / 4]));
        for (int c = 0; c < width / 4; c++) {
          for (int u = 0; u < 4; u++) {
            const __m256 output = _mm256_broadcast_ps(reinterpret_cast<const __m128*>(outputRows[j + u] + 4 * c));
            for (int pair = 0; pair < 2; pair++) {
              const __m256 two = _mm256_load_ps(reinterpret_cast<const float*>(&woven[c][i + 2 * pair]));
              sums[pair][u] = _mm256_fmadd_ps(two, output, sums[pair][u]);
            }
          }
        }
        for (int pair = 0; pair < 2; pair++) {
          const __m256 *s = sums[pair], totals = _mm256_hadd_ps(_mm256_hadd_ps(s[0], s[1]), _mm256_hadd_ps(s[2], s[3]));
          float* to = scores + (i + 2 * pair) * outputs + j;
          _mm_storeu_ps(to, _mm256_castps256_ps128(totals));
          _mm_storeu_ps(to + outputs, _mm256_extractf128_ps(totals, 1));
        }
      }
    }
  }

  // Each pair's weight · (label - sigmoid(score)), from the slices' scores, which are `stride` apart.
  void gradients(const float* scores, int slices, int stride, const float* labels, float* to) const {
    const float* weights = reinterpret_cast<const float*>(words + GROUP + outputs);
    const auto all = [](float value) { return _mm256_set1_ps(value); };
    for (int pair = 0; pair < GROUP * outputs; pair += LANES) {
      __m256 x = {}, power = all(1 / 24.f);
      for (int s = 0; s < slices; s++) x += _mm256_loadu_ps(scores + s * stride + pair);
      x = _mm256_min_ps(all(12), _mm256_max_ps(all(-12), x)) * all(-1 / 64.f);
      for (float term : {1 / 6.f, 1 / 2.f, 1.f, 1.f}) power = _mm256_fmadd_ps(power, x, all(term));
      for (int i = 0; i < 6; i++) power *= power;
      const __m256 error = _mm256_loadu_ps(labels + pair) - all(1) / (all(1) + power);
      _mm256_storeu_ps(to + pair, error * _mm256_loadu_ps(weights + pair));
    }
  }

  void backward(const float* gradients) const {
    alignas(32) float buffer[4 * MAX_SLICE_WIDTH];
    float* const corrections[] = {buffer, buffer + width, buffer + 2 * width, buffer + 3 * width};
    for (int i = 0; i < GROUP; i++) {
      if (i % 4 == 0) {
        combine<4, false>(corrections, [&](int j) { return outputRows[j]; }, outputs, gradients + i * outputs, outputs, 1, width);
      }
      for (int part = starts[words[i]]; part < starts[words[i] + 1]; part++) {
        float* __restrict input = row(parts[part]);
        for (int c = 0; c < width; c++) input[c] += corrections[i % 4][c];
      }
    }
    const auto hiddenRow = [&](int i) { return hidden + i * width; };
    for (int j = 0; j < outputs; j += 2) {
      // Two rows at once, unless they are the same word's.
      if (outputRows[j] != outputRows[j + 1]) {
        combine<2, true>(outputRows + j, hiddenRow, GROUP, gradients + j, 1, outputs, width);
      } else {
        for (int k : {j, j + 1}) combine<1, true>(outputRows + k, hiddenRow, GROUP, gradients + k, 1, outputs, width);
      }
    }
  }

 private:
  float* row(size_t i) const { return table + i * width; }

  void fetch(const float* numbers) const {
    for (int c = 0; c < width; c += 16) _mm_prefetch(numbers + c, _MM_HINT_T1);
  }

  const int width, outputs;
  float *const table, *const hidden, *outputRows[MAX_OUTPUTS];
  const int32_t *words, *starts, *parts;
};

// `meet` returns once every thread has called it.
class Barrier {
 public:
  void meet(int threads) {
    const int meeting = meetings;
    if (++arrivals == threads) {
      arrivals = 0;
      std::lock_guard lock(mutex);
      meetings++;
      return over.notify_all();
    }
    for (int i = 0; i < SPINS; i++, _mm_pause()) {
      if (meetings != meeting) return;
    }
    std::unique_lock lock(mutex);
    over.wait(lock, [&] { return meetings != meeting; });
  }

 private:
  std::atomic<int> arrivals = 0, meetings = 0;
  std::mutex mutex;
  std::condition_variable over;
};

}  // namespace

// Carries out the first `steps` steps of a round's plan.
extern "C" void lexnorm_skipgram(char* memory, const Layout* layout, int threads, int steps) {
  const Layout& at = *layout;
  const int slices = at.slices, groupScores = GROUP * at.outputs, stepScores = GROUPS_A_STEP * groupScores;
  std::vector<float> labels(groupScores);
  for (int pair = 0; pair < groupScores; pair++) labels[pair] = pair % at.outputs < at.contexts;
  Barrier barrier;
  const auto work = [&](int thread) {
    std::vector<float> gradients(stepScores);
    for (int step = 0; step < steps; step++) {
      float* scores = reinterpret_cast<float*>(memory + at.scores) + step % 2 * slices * stepScores;
      for (int slice = thread; slice < slices; slice += threads) {
        for (int g = 0; g < GROUPS_A_STEP; g++) {
          const bool isLastGroup = g + 1 == GROUPS_A_STEP, isLastSlice = slice + threads >= slices;
          const Group next = !isLastGroup   ? Group(memory, at, slice, step, g + 1)
                             : !isLastSlice ? Group(memory, at, slice + threads, step, 0)
                                            : Group(memory, at, thread, std::min(step + 1, steps - 1), 0);
          Group(memory, at, slice, step, g).forward(scores + slice * stepScores + g * groupScores, next);
        }
      }
      barrier.meet(threads);
      for (int g = 0; g < GROUPS_A_STEP; g++) {
        Group(memory, at, 0, step, g).gradients(scores + g * groupScores, slices, stepScores, labels.data(), &gradients[g * groupScores]);
      }
      for (int slice = thread; slice < slices; slice += threads) {
        for (int g = 0; g < GROUPS_A_STEP; g++) Group(memory, at, slice, step, g).backward(&gradients[g * groupScores]);
      }
    }
  };
  std::vector<std::thread> helpers;
  for (int thread = 1; thread < threads; thread++) helpers.emplace_back(work, thread);
  work(0);
  for (std::thread& helper : helpers) helper.join();
}
