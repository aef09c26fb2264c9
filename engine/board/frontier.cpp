#include "engine/board/frontier.h"

#include <cstring>

#include "engine/base/kernel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/board/frontier.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace carcsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void MatchVectors(const Frontier& frontier, std::array<Pattern, kRotations> patterns, Fits& fits) {
  const hn::CappedTag<uint8_t, kMaxVectorBytes> bytes;
  const int lanes = static_cast<int>(hn::Lanes(bytes));
  for (int word = 0; word < frontier.Words(); ++word) {
    const int used = frontier.size - 64 * word;
    const uint64_t in_use = used >= 64 ? ~uint64_t{0} : (uint64_t{1} << used) - 1;
    HWY_UNROLL(4)
    for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
      const auto pattern = hn::Set(bytes, patterns[rotation]);
      uint64_t matches = 0;
      for (int lane = 0; lane < 64; lane += lanes) {
        const auto fixed = hn::Load(bytes, &frontier.fixed[64 * word + lane]);
        const auto need = hn::Load(bytes, &frontier.need[64 * word + lane]);
        uint64_t bits = 0;
        hn::StoreMaskBits(bytes, hn::Eq(hn::And(pattern, fixed), need), reinterpret_cast<uint8_t*>(&bits));
        matches |= bits << lane;
      }
      fits[word][rotation] = matches & in_use;
    }
  }
}

}  // namespace carcsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carcsim {

HWY_EXPORT(MatchVectors);

void MatchPatterns(const Frontier& frontier, std::array<Pattern, kRotations> patterns, Fits& fits) {
  HWY_DYNAMIC_DISPATCH(MatchVectors)(frontier, patterns, fits);
}

}  // namespace carcsim
#endif
