#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "engine/text/names.h"
#include "formats/imports/bga_tiles.h"
#include "formats/imports/imported_game.h"

namespace carcsim::bga {
namespace {

constexpr int kTilesToDraw = 71;
constexpr Range<int64_t> kAnyNumber = {0, std::numeric_limits<int32_t>::max()};
constexpr Range<int64_t> kCoordinates = {-1000, 1000};
constexpr std::string_view kOnlyBase = "; only logs of the base game can be read";

// The `id` of a gameStateChange.
constexpr int kTileInHandState = 2, kFollowerState = 3;

// The site serves the packets under several wrappers, and people also save them bare.
std::optional<JsonPlace> Packets(const JsonPlace& root) {
  for (const JsonPlace& list : {root["data"]["data"], root["data"]["logs"], root["logs"], root["data"], root}) {
    if (!list.IsArray()) continue;
    const std::vector<JsonPlace> packets = list.Items();
    if (!packets.empty() && packets.front()["data"].IsArray()) return list;
  }
  return std::nullopt;
}

// Writes the events as record lines, each with the event that it came from, and leaves the rules to the replay.
class LogTranslator {
 public:
  explicit LogTranslator(const JsonPlace& root) : root_(root) {}

  void Translate() {
    std::set<std::pair<std::string, std::string>> seen;
    for (const JsonPlace& packet : Packets(root_)->Items()) {
      const JsonPlace channel = packet["channel"], id = packet["packet_id"];
      const bool is_repeat =
          !channel.IsNull() && !id.IsNull() && !seen.emplace(channel.ScalarText(), id.ScalarText()).second;
      if (is_repeat) continue;
      for (const JsonPlace& event : packet["data"].Items()) Take(event);
    }
    Finish();
  }

  ImportedGame Play(const RuleOverrides& overrides) const {
    const int players = std::max<int>({2, listed_players_, static_cast<int>(movers_.size())});
    std::string text = fmt::format("carcsim-record 1\nplayers {}\nexpansions base\n", players);
    const int header_lines = std::ranges::count(text, '\n');
    for (const Line& line : lines_) {
      text += line.text;
      if (line.scores) text += fmt::format(" {}", fmt::join(std::span(*line.scores).first(players), " "));
      text += '\n';
    }
    const Replay replay = ReplayRecord(text, {.options = overrides});
    if (!replay.failure) return {replay.record, std::nullopt};
    if (replay.failure->line <= header_lines) return {{}, root_.Malformed(replay.failure->cause)};
    const Line& line = lines_[replay.failure->line - header_lines - 1];
    if (!line.scores) return {replay.record, line.event.Illegal(replay.failure->cause)};
    return {replay.record, line.event.Illegal(fmt::format(
                               "after tile {} the log's scores are {}, but its moves give {}", replay.tiles_played,
                               fmt::join(std::span(*line.scores).first(players), " "), fmt::join(replay.scores, " ")))};
  }

 private:
  struct Line {
    std::string text;
    JsonPlace event;
    std::optional<PerSeat<int>> scores;  // They follow the text, once the number of players is known.
  };
  struct PlacedTile {
    const Tile* tile;
    Rotation turns;
    int seat;
  };

  void Take(const JsonPlace& event) {
    const std::string type = event["type"].Text();
    const JsonPlace args = event["args"];
    if (type == "playTile") PlaceTile(event);
    if (type == "playPartisan") DeployFollower(event);
    if (type == "winPoints") NotePoints(event);
    if (type == "gameStateChange") NoteState(event);
    if (type == "cantPlay") {
      const Tile& tile = TileNumbered(args["tile_id"].Integer({1, Tiles().back().last_number}));
      Draw("discard", tile, event);
    }
    if (type == "deck_size" && args["deck_size"].Integer(kAnyNumber) > kTilesToDraw) {
      throw event.Malformed(fmt::format("the pile has more than {} tiles{}", kTilesToDraw, kOnlyBase));
    }
  }

  static const Tile& TileOfType(const JsonPlace& type) {
    const size_t number = type.Integer({1, kAnyNumber.highest});
    if (number > Tiles().size()) throw type.Malformed(fmt::format("tile {} is of an expansion{}", number, kOnlyBase));
    return Tiles()[number - 1];
  }

  static std::string CellOf(const JsonPlace& args) {
    const int x = args["x"].Integer(kCoordinates);
    return fmt::format("{},{}", x, args["y"].Integer(kCoordinates));
  }

  // Players are seated in the order of their first moves.
  int SeatOf(const JsonPlace& player, bool may_be_new) {
    const int64_t id = player.Integer(kAnyNumber);
    const size_t seat = std::ranges::find(movers_, id) - movers_.begin();
    if (seat < movers_.size()) return static_cast<int>(seat);
    if (!may_be_new) throw player.Illegal(fmt::format("player {} has not placed a tile", id));
    if (seat == kMaxPlayers) throw player.Malformed(fmt::format("a game has at most {} players", kMaxPlayers));
    movers_.push_back(id);
    return static_cast<int>(seat);
  }

  void CheckScores() {
    if (scored_at_) lines_.push_back({"expect scores", *scored_at_, scores_});
    scored_at_.reset();
  }

  void Draw(std::string_view verb, const Tile& tile, const JsonPlace& event) {
    CheckScores();
    lines_.push_back({fmt::format("{} {}", verb, tile.id), event});
    ++draws_;
    in_hand_.reset();
  }

  void PlaceTile(const JsonPlace& event) {
    const JsonPlace args = event["args"], type = args["type"];
    const Tile& tile = TileOfType(type);
    const Rotation turns = args["ori"].Integer({1, kRotations}) - 1;
    const int seat = SeatOf(args["player_id"], true);
    const std::string cell = CellOf(args);
    Draw("draw", tile, event);
    lines_.push_back({fmt::format("p{} place {} {}", seat + 1, cell, (turns + tile.offset) % kRotations * 90), event});
    placed_ = {&tile, turns, seat};
    scored_at_ = event;
    turn_scored_ = choosing_follower_ = false;
  }

  void DeployFollower(const JsonPlace& event) {
    const JsonPlace args = event["args"], kind = args["ptype"], player = args["player_id"];
    if (!placed_) throw event.Illegal("a follower is placed before any tile");
    if (!kind.IsNull() && kind.ScalarText() != "normal") {
      throw kind.Malformed(fmt::format("the figure {} is of an expansion{}", Quote(kind.ScalarText()), kOnlyBase));
    }
    const std::optional<std::string> spot = SpotAt(*placed_->tile, args["pos"].Integer({1, 99}), placed_->turns);
    if (!spot) throw args["pos"].Expected(fmt::format("a spot of {}", placed_->tile->id));
    const int seat = player.IsNull() ? placed_->seat : SeatOf(player, false);
    lines_.push_back({fmt::format("p{} deploy small {} {}", seat + 1, CellOf(args), *spot), event});
    choosing_follower_ = false;
  }

  void NotePoints(const JsonPlace& event) {
    const JsonPlace args = event["args"];
    int& score = scores_[SeatOf(args["player_id"], false)];
    const int64_t points = args["points"].Integer(kAnyNumber), total = args["score"].Integer(kAnyNumber);
    if (score + points != total) {
      throw event.Illegal(
          fmt::format("{} points take a score of {} to {}, not {}", points, score, score + points, total));
    }
    score = static_cast<int>(total);
    scored_at_ = event;
    turn_scored_ = true;
    choosing_follower_ = false;
  }

  void NoteState(const JsonPlace& event) {
    const JsonPlace args = event["args"], clocks = args["reflexion"]["total"];
    if (listed_players_ == 0 && clocks.IsObject()) {
      const size_t count = clocks.Members().size();
      if (count > kMaxPlayers) throw clocks.Malformed(fmt::format("a game has at most {} players", kMaxPlayers));
      listed_players_ = static_cast<int>(count);
    }
    if (args["id"].IsNull()) return;
    const int64_t state = args["id"].Integer(kAnyNumber);
    choosing_follower_ = state == kFollowerState;
    if (state != kTileInHandState) return;
    turn_scored_ = true;
    if (const JsonPlace type = args["args"]["tile_type"]; !type.IsNull()) {
      in_hand_ = {fmt::format("draw {}", TileOfType(type).id), event};
    }
  }

  // A log may stop anywhere: the game was given up, or is still being played.
  void Finish() {
    if (lines_.empty() && !in_hand_) throw root_.Malformed("the log has no move of Carcassonne");
    if (draws_ == kTilesToDraw && !choosing_follower_) {
      lines_.push_back({"end", lines_.back().event});
      scored_at_ = scored_at_.value_or(lines_.back().event);
      turn_scored_ = true;
    }
    if (turn_scored_) CheckScores();
    if (in_hand_ && draws_ < kTilesToDraw) lines_.push_back(*in_hand_);
  }

  const JsonPlace& root_;
  std::vector<Line> lines_;
  std::vector<int64_t> movers_;
  int listed_players_ = 0, draws_ = 0;
  PerSeat<int> scores_{};
  std::optional<JsonPlace> scored_at_;  // What to blame if the scores of the turn that is not yet checked are wrong.
  std::optional<PlacedTile> placed_;
  std::optional<Line> in_hand_;
  bool turn_scored_ = false, choosing_follower_ = false;
};

}  // namespace

bool IsLog(const JsonPlace& root) { return Packets(root).has_value(); }

ImportedGame ImportLog(const JsonPlace& root, const RuleOverrides& overrides) {
  LogTranslator translator(root);
  std::optional<ReplayFailure> unreadable;
  try {
    translator.Translate();
  } catch (const ReplayFailure& failure) {
    unreadable = failure;
  }
  ImportedGame game = translator.Play(overrides);
  if (!game.failure) game.failure = unreadable;
  return game;
}

}  // namespace carcsim::bga
