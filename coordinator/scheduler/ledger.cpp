#include "coordinator/scheduler/ledger.h"

#include <algorithm>
#include <iterator>

#include "analysis/stopping.h"
#include "analysis/tally.h"

namespace carcsim {
namespace {

uint64_t EndOfPiece(const std::pair<const uint64_t, v1::Tally>& piece) { return piece.first + piece.second.decks(); }

}  // namespace

Ledger::Ledger(const v1::Job& job, DeckRange scope, v1::Tally run, bool stopped)
    : job_(job), scope_(scope), run_(std::move(run)), stopped_(stopped) {}

bool Ledger::Accepts(DeckRange decks) const {
  if (stopped_ || decks.begin < run_end() || decks.begin >= decks.end || decks.end > scope_.end) return false;
  if (decks.end > ChunkLimit(decks.begin)) return false;
  const auto later = pieces_.lower_bound(decks.end);
  return later == pieces_.begin() || EndOfPiece(*std::prev(later)) <= decks.begin;
}

void Ledger::Add(uint64_t begin, v1::Tally tally) {
  const Piece piece = pieces_.emplace(begin, std::move(tally)).first;
  changed_.insert(begin);
  JoinWithNext(piece);
  if (piece != pieces_.begin()) JoinWithNext(std::prev(piece));

  while (!stopped_ && !pieces_.empty() && pieces_.begin()->first == run_end()) {
    carcsim::Add(pieces_.begin()->second, run_);
    Erase(pieces_.begin());
    stopped_ = IsCheckpoint(run_end()) && ShouldStop(job_, run_);
  }
  while (stopped_ && !pieces_.empty()) Erase(pieces_.begin());
}

uint64_t Ledger::ChunkLimit(uint64_t begin) const {
  return job_.has_stopping() ? std::min(NextCheckpoint(begin), scope_.end) : scope_.end;
}

std::vector<DeckRange> Ledger::Missing() const {
  std::vector<DeckRange> missing;
  uint64_t next = run_end();
  for (const auto& piece : pieces_) {
    if (next < piece.first) missing.push_back({next, piece.first});
    next = EndOfPiece(piece);
  }
  if (next < scope_.end) missing.push_back({next, scope_.end});
  return missing;
}

uint64_t Ledger::decks_played() const {
  uint64_t decks = run_.decks();
  for (const auto& [begin, tally] : pieces_) decks += tally.decks();
  return decks;
}

bool Ledger::IsCheckpoint(uint64_t deck) const { return job_.has_stopping() && NextCheckpoint(deck - 1) == deck; }

void Ledger::JoinWithNext(Piece piece) {
  const Piece next = std::next(piece);
  if (next == pieces_.end() || next->first != EndOfPiece(*piece) || IsCheckpoint(next->first)) return;
  carcsim::Add(next->second, piece->second);
  changed_.insert(piece->first);
  Erase(next);
}

void Ledger::Erase(Piece piece) {
  changed_.insert(piece->first);
  pieces_.erase(piece);
}

}  // namespace carcsim
