#include "analysis/tally.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "analysis/stopping.h"
#include "analysis/tally_builder.h"
#include "analysis/tally_check.h"
#include "analysis/tally_shards.h"

namespace carcsim {
namespace {

constexpr uint64_t kTalliedDecks = 40;

// Two-player games with every optional section.
class Tallies : public testing::Test {
 protected:
  Tallies() {
    job_.mutable_rules()->set_players(2);
    job_.add_bots();
    job_.add_bots();
    job_.set_games(2 * kTalliedDecks);
    job_.set_compare(true);
    job_.set_batches(true);
    Table table(match_);
    for (uint64_t game = 0; game < job_.games(); ++game) games_.push_back(table.Play(game));
  }

  v1::Tally TallyOf(DeckRange decks) const {
    TallyBuilder builder(match_, /*compare=*/true, /*batches=*/true);
    for (uint64_t deck = decks.begin; deck < decks.end; ++deck) {
      for (const uint64_t game : {2 * deck, 2 * deck + 1}) builder.AddGame(game, games_[game]);
      builder.EndDeck(/*played_differently=*/true);
    }
    return builder.Take();
  }

  const Match match_{.bots = {{.kind = BotKind::kGreedy}, {.kind = BotKind::kRandom}}};
  v1::Job job_;
  std::vector<GameOutcome> games_;
};

// Calls `look` with each integer of the message in turn raised by one, and the field's name.
void WithEachNumberRaised(google::protobuf::Message& message, const std::function<void(const std::string&)>& look) {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const Field* field = message.GetDescriptor()->field(index);
    const int size = field->is_repeated() ? access.FieldSize(message, field) : 0;
    if (field->is_map() || (field->is_repeated() && size == 0)) continue;
    if (field->cpp_type() == Field::CPPTYPE_MESSAGE) {
      if (size > 0) WithEachNumberRaised(*access.MutableRepeatedMessage(&message, field, size - 1), look);
      if (size == 0 && access.HasField(message, field))
        WithEachNumberRaised(*access.MutableMessage(&message, field), look);
      continue;
    }
    for (const int step : {1, -1}) {
      if (size > 0) {
        access.SetRepeatedUInt64(&message, field, 0, access.GetRepeatedUInt64(message, field, 0) + step);
      } else if (field->cpp_type() == Field::CPPTYPE_UINT64) {
        access.SetUInt64(&message, field, access.GetUInt64(message, field) + step);
      } else if (field->cpp_type() == Field::CPPTYPE_INT64) {
        access.SetInt64(&message, field, access.GetInt64(message, field) + step);
      } else {
        access.SetInt32(&message, field, access.GetInt32(message, field) + step);
      }
      if (step == 1) look(field->full_name());
    }
  }
}

TEST_F(Tallies, HoldWhatAPlainSumOfTheGamesGives) {
  int64_t sum = 0;
  uint64_t squares = 0;
  for (uint64_t deck = 0; deck < kTalliedDecks; ++deck) {
    const int total = games_[2 * deck].scores[0] + games_[2 * deck + 1].scores[1];  // The first bot changes seats.
    sum += total;
    squares += total * total;
  }
  const v1::Tally tally = TallyOf({0, kTalliedDecks});
  EXPECT_EQ(tally.bots(0).score().sum(), sum);
  EXPECT_EQ(tally.bots(0).score().squares(), squares);
  const auto margin = [](const GameOutcome& game) { return std::abs(game.scores[0] - game.scores[1]); };
  EXPECT_EQ(tally.closest_game().game(), std::ranges::min_element(games_, {}, margin) - games_.begin());
  EXPECT_EQ(tally.widest_game().game(), std::ranges::max_element(games_, {}, margin) - games_.begin());
}

TEST_F(Tallies, AddUpToTheWholeHoweverCutAndOrdered) {
  const std::string whole = Digest(TallyOf({0, kTalliedDecks}));
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<v1::Tally> parts;
    for (uint64_t begin = 0; begin < kTalliedDecks; begin += parts.back().decks()) {
      parts.push_back(TallyOf({begin, std::min(begin + random() % (trial + 2), kTalliedDecks)}));
      EXPECT_EQ(FindInconsistency(job_, parts.back()), std::nullopt);
    }
    for (; parts.size() > 1; parts.pop_back()) {
      std::swap(parts.back(), parts[random() % parts.size()]);
      Add(parts.back(), parts[random() % (parts.size() - 1)]);
    }
    EXPECT_EQ(Digest(parts[0]), whole);
  }
}

TEST_F(Tallies, HaveADigestThatCoversEveryNumber) {
  v1::Tally tally = TallyOf({0, kTalliedDecks});
  const std::string digest = Digest(tally);
  int numbers = 0;
  const auto expect_change = [&](const std::string& field) {
    EXPECT_NE(Digest(tally), digest) << field;
    ++numbers;
  };
  WithEachNumberRaised(tally, expect_change);
  WithEachNumberRaised(tally.mutable_events()->begin()->second, expect_change);
  WithEachNumberRaised(tally.mutable_seats(1)->mutable_points()->begin()->second, expect_change);
  WithEachNumberRaised(tally.mutable_comparison()->mutable_points()->begin()->second, expect_change);
  WithEachNumberRaised(tally.mutable_comparison()->mutable_stages()->begin()->second, expect_change);
  WithEachNumberRaised(tally.mutable_batches()->begin()->second, expect_change);
  EXPECT_GT(numbers, 60);
  EXPECT_EQ(Digest(tally), digest);
}

TEST_F(Tallies, ThatNoGamesCanHaveGivenAreFound) {
  const auto fault = [&](const auto& spoil) {
    v1::Tally tally = TallyOf({0, kTalliedDecks});
    spoil(tally);
    return FindInconsistency(job_, tally).value_or("none");
  };
  using testing::HasSubstr;
  EXPECT_THAT(fault([](v1::Tally& tally) { Add(v1::Tally(tally), tally); }), HasSubstr("more decks than the job"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.set_games(3); }), HasSubstr("not those of its decks"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.add_seats(); }), HasSubstr("its seats"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.clear_batches(); }), HasSubstr("the batches"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.mutable_total_score()->set_squares(1); }),
              HasSubstr("sum of squares"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.mutable_winning_margins()->add_counts(1); }), HasSubstr("not agree"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.mutable_winning_margins()->set_lowest(INT32_MAX); }),
              HasSubstr("malformed"));
  EXPECT_THAT(fault([](v1::Tally& tally) { tally.mutable_widest_game()->set_game(999); }), HasSubstr("not of the job"));
  EXPECT_THAT(fault([](v1::Tally& tally) { (*tally.mutable_events())["miracles"]; }), HasSubstr("'miracles'"));
}

TEST(Moments, CarrySquaresBeyond64Bits) {
  v1::Moments moments;
  for (int sample = 0; sample < 5; ++sample) AddSample(-(int64_t{1} << 31), moments);
  EXPECT_EQ(moments.squares_high(), 1);
  EXPECT_EQ(moments.squares(), uint64_t{1} << 62);
}

TEST(Checkpoints, AreSixteenToEachDoubling) {
  EXPECT_EQ(NextCheckpoint(0), 16);
  EXPECT_EQ(NextCheckpoint(16), 32);
  EXPECT_EQ(NextCheckpoint(511), 512);
  EXPECT_EQ(NextCheckpoint(512), 544);
  EXPECT_EQ(NextCheckpoint(1 << 20), (1 << 20) + (1 << 16));
}

}  // namespace
}  // namespace carcsim
