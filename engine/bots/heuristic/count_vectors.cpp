#include "engine/bots/heuristic/count_vectors.h"

#include <algorithm>

#include "engine/base/kernel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bots/heuristic/count_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace carcsim::heuristic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<int16_t, kMaxVectorBytes / 2> kCountTag;

HWY_INLINE auto Each(int value) { return hn::Set(kCountTag, static_cast<int16_t>(value)); }
HWY_INLINE auto MaskAt(const CellSet& set, size_t first) {
  if (hn::Lanes(kCountTag) >= 8) return hn::LoadMaskBits(kCountTag, &set.bytes[first / 8]);
  const std::array<uint8_t, 8> bits = {static_cast<uint8_t>(set.bytes[first / 8] >> first % 8)};
  return hn::LoadMaskBits(kCountTag, bits.data());
}

}  // namespace

void AddInVectors(const CellSet* sets, int16_t change, CellCounts* tables, int count) {
  for (int table = 0; table < count; ++table) {
    HWY_UNROLL(16)
    for (size_t first = 0; first < kKindsOfCell; first += hn::Lanes(kCountTag)) {
      int16_t* const counts = &tables[table][first];
      const auto added = hn::IfThenElseZero(MaskAt(sets[table], first), Each(change));
      hn::Store(hn::Add(hn::Load(kCountTag, counts), added), kCountTag, counts);
    }
  }
}

CellSet FindZeroInVectors(const CellCounts& counts) {
  CellSet zero;
  HWY_UNROLL(8)
  for (size_t first = 0; first < kKindsOfCell; first += hn::Lanes(kCountTag)) {
    std::array<uint8_t, 8> bits{};
    const size_t bytes =
        hn::StoreMaskBits(kCountTag, hn::Eq(hn::Load(kCountTag, &counts[first]), Each(0)), bits.data());
    for (size_t byte = 0; byte < bytes; ++byte) zero.bytes[first / 8 + byte] |= bits[byte] << first % 8;
  }
  return zero;
}

void CountQuartersInVectors(const CellCounts& closing, const CellCounts& fitting, const CellSet& at_risk,
                            TileWeights weights, CellCounts& quarters) {
  // Counts beyond these limits add nothing, and would not fit sixteen bits.
  const auto most_closing = Each(kMaxQuarters * 64 / std::max<int>(weights.closing, 1) + 1);
  const auto most_fitting = Each(kMaxQuarters * 64 / std::max<int>(weights.fitting, 1) + 1);
  HWY_UNROLL(16)
  for (size_t first = 0; first < kKindsOfCell; first += hn::Lanes(kCountTag)) {
    const auto closers = hn::Mul(hn::Min(hn::Load(kCountTag, &closing[first]), most_closing), Each(weights.closing));
    const auto fitters = hn::Mul(hn::Min(hn::Load(kCountTag, &fitting[first]), most_fitting), Each(weights.fitting));
    const auto all = hn::ShiftRight<6>(hn::Add(hn::Add(closers, fitters), Each(63)));
    const auto kept = hn::IfThenElse(MaskAt(at_risk, first), Each(64 - weights.risk), Each(64));
    const auto left = hn::ShiftRight<6>(hn::Add(hn::Mul(all, kept), Each(63)));
    hn::Store(hn::Min(left, Each(kMaxQuarters)), kCountTag, &quarters[first]);
  }
}

}  // namespace carcsim::heuristic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carcsim::heuristic {

HWY_EXPORT(AddInVectors);
HWY_EXPORT(FindZeroInVectors);
HWY_EXPORT(CountQuartersInVectors);

void AddWhere(const CellSet* sets, int16_t change, CellCounts* tables, int count) {
  HWY_DYNAMIC_DISPATCH(AddInVectors)(sets, change, tables, count);
}

CellSet WhereZero(const CellCounts& counts) { return HWY_DYNAMIC_DISPATCH(FindZeroInVectors)(counts); }

void CountQuarters(const CellCounts& closing, const CellCounts& fitting, const CellSet& at_risk, TileWeights weights,
                   CellCounts& quarters) {
  HWY_DYNAMIC_DISPATCH(CountQuartersInVectors)(closing, fitting, at_risk, weights, quarters);
}

}  // namespace carcsim::heuristic
#endif
