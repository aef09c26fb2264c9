// Which of a job's decks have been played, and what they add up to.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "analysis/tally_shards.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

// The unbroken run from the first deck, and the pieces beyond it. Pieces that touch are joined unless a checkpoint
// parts them, so their number follows the chunks in play and not the games played.
class Ledger {
 public:
  // `job` must outlive the ledger.
  Ledger(const v1::Job& job, DeckRange scope, v1::Tally run, bool stopped);

  // True if none of these decks has been counted and they may be one chunk. This is what makes a deck count once.
  bool Accepts(DeckRange decks) const;
  // The tally of accepted decks from `begin` on. Judges the stopping rule at each checkpoint that the run reaches.
  void Add(uint64_t begin, v1::Tally tally);
  void Extend(uint64_t end) { scope_.end = end; }

  // The end of the longest chunk that may begin here.
  uint64_t ChunkLimit(uint64_t begin) const;
  std::vector<DeckRange> Missing() const;
  uint64_t decks_played() const;
  bool finished() const { return stopped_ || run_end() == scope_.end; }
  bool stopped() const { return stopped_; }
  uint64_t run_end() const { return scope_.begin + run_.decks(); }
  const v1::Tally& run() const { return run_; }
  const std::map<uint64_t, v1::Tally>& pieces() const { return pieces_; }

  // The first decks of the pieces that were made, changed or removed since the last call.
  std::set<uint64_t> TakeChangedPieces() { return std::exchange(changed_, {}); }

 private:
  using Piece = std::map<uint64_t, v1::Tally>::iterator;

  bool IsCheckpoint(uint64_t deck) const;
  void JoinWithNext(Piece piece);
  void Erase(Piece piece);

  const v1::Job& job_;
  DeckRange scope_;
  v1::Tally run_;
  bool stopped_;
  std::map<uint64_t, v1::Tally> pieces_;  // By first deck.
  std::set<uint64_t> changed_;
};

}  // namespace carcsim
