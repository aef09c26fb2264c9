// Seats, the players' figures, and sets of them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/base/bits.h"
#include "engine/base/enum_set.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

using Seat = int;
inline constexpr Seat kNobody = -1;
using SeatSet = EnumSet<Seat, uint8_t>;

// The first five are followers.
enum class FigureKind : uint8_t { kSmall, kBig, kMayor, kWagon, kPhantom, kBuilder, kPig, kBarn };
inline constexpr int kFigureKinds = 8;
inline constexpr int kSmallFollowers = 7;

// Sixteen numbers a seat: its small followers, then one figure of each other kind.
enum class Figure : uint8_t {};
inline constexpr Figure kNoFigure{0x7F};
inline constexpr int kFigureNumbers = 16 * kMaxPlayers;

constexpr Seat OwnerOf(Figure figure) { return Index(figure) >> 4; }
constexpr FigureKind KindOf(Figure figure) {
  const int past_small = (Index(figure) & 15) - (kSmallFollowers - 1);
  return static_cast<FigureKind>(past_small > 0 ? past_small : 0);
}
// For kSmall, the last of the seven.
constexpr Figure FigureOf(Seat seat, FigureKind kind) {
  return static_cast<Figure>(16 * seat + kSmallFollowers - 1 + Index(kind));
}

// Some of one player's figures.
class OwnFigures {
 public:
  constexpr explicit OwnFigures(uint16_t bits) : bits_(bits) {}
  constexpr bool Has(FigureKind kind) const { return (bits_ >> Index(FigureOf(0, kind))) & 1; }  // Not for kSmall.
  int Followers() const { return PopCount(bits_ & ((1 << Index(FigureOf(0, FigureKind::kBuilder))) - 1)); }

 private:
  uint16_t bits_;
};

class FigureSet {
 public:
  static constexpr Seat kNoSeat = 8;

  constexpr FigureSet() = default;
  constexpr explicit FigureSet(Figure figure) : bits_(kBitOfFigure[Index(figure)]) {}

  static constexpr FigureSet OfSeat(Seat seat) { return FromBits(kBitsOfSeat[seat]); }
  static constexpr FigureSet OfKind(FigureKind kind) {
    const Word own = kind == FigureKind::kSmall ? (1 << kSmallFollowers) - 1 : 1 << Index(FigureOf(0, kind));
    Word bits = 0;
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) bits |= own << (16 * seat);
    return FromBits(bits);
  }

  constexpr bool Any() const { return bits_ != 0; }
  constexpr bool Empty() const { return bits_ == 0; }
  constexpr bool Several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr bool Has(Figure figure) const { return (bits_ & kBitOfFigure[Index(figure)]) != 0; }
  int Count() const { return PopCount(Low()) + PopCount(High()); }
  constexpr Figure First() const {
    return static_cast<Figure>(Low() != 0 ? std::countr_zero(Low()) : 64 + std::countr_zero(High()));
  }
  // For a set of one player's figures: that seat, or kNoSeat if there are none.
  constexpr Seat Owner() const {
    return (std::countr_zero(Low()) + (std::countr_zero(High()) & -int{Low() == 0})) >> 4;
  }
  // Those that have any of the figures.
  constexpr SeatSet Seats() const {
    // No seat uses its sixteenth bit, so the sum carries into that one. The product gathers those bits.
    const auto four = [](uint64_t word) {
      return (((word + 0x7FFF'7FFF'7FFF'7FFF) & 0x8000'8000'8000'8000) * 0x2000'4000'8001) >> 60;
    };
    return SeatSet::FromBits(four(Low()) | four(High()) << 4);
  }
  constexpr SeatSet SoleSeat() const { return SeatSet::FromBits(1 << Owner()); }
  constexpr OwnFigures OwnedBy(Seat seat) const { return OwnFigures((seat < 4 ? Low() : High()) >> (16 * seat % 64)); }
  constexpr FigureSet Of(Seat seat) const { return *this & OfSeat(seat); }
  // For a set of one player's figures: quicker than going through the set itself.
  template <typename Visit>
  void ForEachOfOneSeat(Visit visit) const {
    const int first = Low() != 0 ? 0 : 64;
    for (const int bit : Bits(Low() | High())) visit(static_cast<Figure>(first + bit));
  }
  constexpr FigureSet WithoutFirst() const { return FromBits(bits_ & (bits_ - 1)); }

  constexpr FigureSet operator|(FigureSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr FigureSet operator&(FigureSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr FigureSet operator-(FigureSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr void operator|=(FigureSet other) { bits_ |= other.bits_; }
  constexpr void operator-=(FigureSet other) { bits_ &= ~other.bits_; }
  constexpr bool operator==(const FigureSet&) const = default;

  // A set is its own iterator.
  constexpr FigureSet begin() const { return *this; }
  constexpr FigureSet end() const { return {}; }
  constexpr Figure operator*() const { return First(); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  using Word = unsigned __int128;
  // Shifting so wide a word is slower than looking it up.
  static constexpr std::array<Word, 128> kBitOfFigure = [] {
    std::array<Word, 128> bits{};
    for (size_t figure = 0; figure < bits.size(); ++figure) bits[figure] = Word{1} << figure;
    return bits;
  }();
  static constexpr std::array<Word, 8> kBitsOfSeat = [] {
    std::array<Word, 8> bits{};
    for (size_t seat = 0; seat < bits.size(); ++seat) bits[seat] = Word{0xFFFF} << (16 * seat);
    return bits;
  }();

  static constexpr FigureSet FromBits(Word bits) {
    FigureSet set;
    set.bits_ = bits;
    return set;
  }
  constexpr uint64_t Low() const { return static_cast<uint64_t>(bits_); }
  constexpr uint64_t High() const { return static_cast<uint64_t>(bits_ >> 64); }

  Word bits_ = 0;
};

inline constexpr FigureSet kSmalls = FigureSet::OfKind(FigureKind::kSmall);
inline constexpr FigureSet kBigs = FigureSet::OfKind(FigureKind::kBig);
inline constexpr FigureSet kMayors = FigureSet::OfKind(FigureKind::kMayor);
inline constexpr FigureSet kWagons = FigureSet::OfKind(FigureKind::kWagon);
inline constexpr FigureSet kPhantoms = FigureSet::OfKind(FigureKind::kPhantom);
inline constexpr FigureSet kFollowers = kSmalls | kBigs | kMayors | kWagons | kPhantoms;
inline constexpr FigureSet kPigs = FigureSet::OfKind(FigureKind::kPig);
inline constexpr FigureSet kHelpers = FigureSet::OfKind(FigureKind::kBuilder) | kPigs;
inline constexpr FigureSet kBarns = FigureSet::OfKind(FigureKind::kBarn);

// Of one player's figures, without the small followers after the first.
constexpr FigureSet OnePerKind(FigureSet figures) { return figures - (figures & kSmalls).WithoutFirst(); }

}  // namespace carcsim
