#include <fmt/core.h>

#include "analysis/odds/tiles_left.h"
#include "cli/flags/place_flags.h"
#include "cli/odds/advice_result.h"
#include "cli/odds/commands.h"
#include "cli/odds/tile_question.h"
#include "engine/records/line_matcher.h"
#include "engine/text/input_error.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

constexpr int kMaxMovesAsked = 10'000;

class AdviseMoves : public Command {
 public:
  void Declare(Flags& flags) override {
    job_.DeclareGameFile(flags, "A game; - for standard input").Required();
    flags.Text("--tile", "ID", "The tile in hand (the one that the record draws next)", tile_);
    flags.Section("The advice");
    flags.Switch("--review", "Goes through the game, and lists the moves that cost most", review_);
    flags.Text("--player", "PLAYER", "With --review, only this player's moves", player_);
    flags.Integer("--moves", "N",
                  "Tries the N moves that heuristic likes best (all; 24 with expansions; 12 in a review)", max_moves_,
                  {1, kMaxMovesAsked});
    flags.Integer("--top", "N", "How many moves the text shows (10)", rows_, {1, kMaxMovesAsked});
    job_.DeclareGames(flags, "How often the best moves are each played out (by the tiles left)");
    job_.DeclareRules(flags);
    job_.DeclareBots(flags);
    job_.DeclarePlay(flags);
    place_.Declare(flags);
    output_.Declare(flags);
  }

  void Check() override { job_.Job(job_.Game().rules(), job_.SeatedBots(), 1); }

  ExitStatus Run() override {
    if (review_ && !tile_.empty()) throw InputError("--review takes each tile from the game; leave out --tile");
    if (!review_ && !player_.empty()) throw InputError("--player goes with --review; advice is for the player on turn");
    output_.Prepare(place_.Options(job_.programs));
    const RecordedGame game = job_.Game();
    job_.Job(game.rules(), job_.SeatedBots(), 1);  // Checks the bots, and adds those typed as commands to `programs`.
    return RunStudy(place_.Options(job_.programs), [&](const RunOptions& options) { return Play(game, options); });
  }

 private:
  ExitStatus Play(const RecordedGame& game, const RunOptions& options) {
    Adviser adviser(job_, options, max_moves_);
    if (review_) return Review(job_.then.empty() ? game : game.Continued(job_.then), adviser);
    const SharedPosition position = PositionToAdvise(game);
    const Advice advice = adviser.Advise(position, PlayedMove(game, *position));
    output_.Deliver(PresentAdvice(advice, adviser, rows_));
    return ExitStatus::kDone;
  }

  static int TilesPlayedIn(const State& state) { return state.statistics.events[Index(Event::kTilePlaced)]; }

  SharedPosition PositionToAdvise(const RecordedGame& game) const {
    SharedPosition position = game.PositionWith(job_.then);
    if (position->state.over) {
      throw InputError(fmt::format("{}: the game is over; give --turn N, or --review", Printable(game.path())));
    }
    if (!tile_.empty()) {
      position = game.PositionWithTile(job_.then, tile_);
    } else if (!HasTileInHand(position->state)) {
      const int turn = TilesPlayedIn(position->state);
      const auto next = game.MoveAfter(turn);
      if (!next) {
        throw InputError(fmt::format("{}: no tile is drawn after {} were played; name one with --tile",
                                     Printable(game.path()), turn));
      }
      const std::string recorded(next->position->state.Tile().id);
      position = job_.then.empty() ? next->position : game.PositionWithTile(job_.then, recorded);
    }
    RequirePlacementNext(*position);
    return position;
  }

  // The wheel can ask something between a draw and its placement.
  static void RequirePlacementNext(const RecordedPosition& position) {
    const auto state = std::make_unique<State>(position.state);
    const auto decision = std::make_unique_for_overwrite<Decision>();
    Advance(*state, *decision);
    if (decision->ask == Ask::kPlacement) return;
    throw InputError(fmt::format("before the tile is placed, --then has to give {}",
                                 SomeLegalLines(*state, *decision, std::nullopt)));
  }

  // Empty unless the record goes on from this very position.
  static MoveLines PlayedMove(const RecordedGame& game, const RecordedPosition& position) {
    const auto next = game.MoveAfter(TilesPlayedIn(position.state));
    if (!next || next->position->record.Text() != position.record.Text()) return {};
    return FirstMoveOf(position, next->following);
  }

  ExitStatus Review(const RecordedGame& game, Adviser& adviser) {
    const Seat player = player_.empty() ? kNobody : ParsePlayer(player_, game.rules().players);
    std::vector<ReviewedMove> moves;
    bool partial = false;
    try {
      for (int turn = 0; turn < game.tiles_played(); ++turn) {
        const auto move = game.MoveAfter(turn);
        if (!move || (player != kNobody && move->position->state.player != player)) continue;
        moves.push_back(adviser.Review(move->position, FirstMoveOf(*move->position, move->following)));
      }
    } catch (const AdviceInterrupted&) {
      partial = true;
    }
    const ExitStatus status = partial ? ExitStatus::kFailed : ExitStatus::kDone;
    output_.Deliver(PresentReview(game, std::move(moves), adviser, rows_, partial), status);
    if (partial) NoteEarlyEnd("the review is partial");
    return status;
  }

  JobFlags job_;
  std::string tile_, player_;
  bool review_ = false;
  std::optional<int> max_moves_;
  size_t rows_ = 10;
  PlaceFlags place_;
  ResultOutput output_;
};

}  // namespace

CommandInfo AdviseCommand() {
  return {"advise", "Rank the moves for the tile in hand, or review a game",
          "carcsim advise game.carc --turn 40\n"
          "carcsim advise unfinished.carc --tile V\n"
          "carcsim advise game.carc --review --player p1",
          MakeCommand<AdviseMoves>};
}

}  // namespace carcsim
