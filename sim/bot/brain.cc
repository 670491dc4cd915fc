#include "sim/bot/brain.h"

#include <algorithm>
#include <optional>

#include "sim/bot/pilot.h"

namespace tickgate {
namespace {

constexpr size_t kMostPilots = 16;
constexpr Flicks kRollCallPeriod{kFlicksPerSecond};

}  // namespace

struct Brain::Mind {
  struct Post {
    UnitHandle unit;
    std::unique_ptr<bot::Pilot> pilot;
    Flicks due;
    NodeId tree;  // None for the general bot.
  };

  bot::Player player;
  bool busy = false;
  bool general = false;
  UnitHandle hero;
  std::vector<Post> posts;
  std::vector<UnitView> units;
  Flicks next_roll_call;
  Flicks next_turn;

  void Enlist(const Pack& pack, const UnitView& unit) {
    if (unit.seat != player.seat || std::ranges::count(posts, unit.handle, &Post::unit) != 0)
      return;
    const NodeId tree = general || busy ? NodeId{} : pack[unit.type].bot;
    Post& post = posts.emplace_back(Post{.unit = unit.handle, .tree = tree});
    post.pilot = MakePilot(pack, post);
  }

  std::unique_ptr<bot::Pilot> MakePilot(const Pack& pack, const Post& post) const {
    return post.tree ? bot::MakeTreePilot(pack, post.tree)
                     : bot::MakeGeneralPilot(busy && post.unit == hero);
  }

  void Keep(const Pack& pack, bot::Archive& archive) {
    archive.Keep(player.dice.state, player.second, player.sent, player.steps_left,
                 player.steps_until, hero, next_roll_call, next_turn);
    archive.KeepLength(posts);
    for (Post& post : posts) {
      archive.Keep(post.unit, post.due, post.tree);
      if (!archive.Require(!post.tree || pack.Has(post.tree))) return;
      if (archive.restoring()) post.pilot = MakePilot(pack, post);
      post.pilot->Keep(pack, archive);
    }
  }

  void CallRoll(const Simulation& simulation, Flicks now) {
    next_roll_call = now + kRollCallPeriod;
    hero = simulation.HeroOf(player.seat);
    if (const std::optional<UnitView> view = simulation.FindUnit(hero)) {
      Enlist(simulation.pack(), *view);
    }
    simulation.ListUnits(units);
    for (const UnitView& unit : units) {
      if (posts.size() < kMostPilots) Enlist(simulation.pack(), unit);
    }
  }

  void Think(const Simulation& simulation, Flicks now, bool trees_only,
             std::vector<Message>& messages) {
    if (now >= next_roll_call || hero != simulation.HeroOf(player.seat)) CallRoll(simulation, now);
    next_turn = next_roll_call;
    for (Post& post : posts) {
      if (trees_only && !post.tree) continue;
      if (now >= post.due || busy) {
        const std::optional<UnitView> unit = simulation.FindUnit(post.unit);
        if (!unit || unit->seat != player.seat) {
          post.pilot.reset();
          continue;
        }
        bot::Turn turn(simulation, now, *unit, player, messages);
        post.due = post.pilot->Play(turn);
      }
      next_turn = std::min(next_turn, post.due);
    }
    std::erase_if(posts, [](const Post& post) { return post.pilot == nullptr; });
    next_turn = std::max(next_turn, now + bot::kMillisecond);
  }
};

Brain::Brain(Seat seat, uint64_t seed, bool busy, bool general)
    : mind_(std::make_unique<Mind>(Mind{.player = {.seat = seat,
                                                   .dice = {Scramble(seed) + Scramble(seat.index)},
                                                   .tireless = busy},
                                        .busy = busy,
                                        .general = general})) {}
Brain::Brain(Brain&&) noexcept = default;
Brain& Brain::operator=(Brain&&) noexcept = default;
Brain::~Brain() = default;

Seat Brain::seat() const { return mind_->player.seat; }
Flicks Brain::next_turn() const { return mind_->next_turn; }

void Brain::Think(const Simulation& simulation, Flicks now, std::vector<Message>& messages) {
  if (now >= mind_->next_turn || mind_->busy)
    mind_->Think(simulation, now, /*trees_only=*/false, messages);
}

void Brain::Keep(const Pack& pack, bot::Archive& archive) { mind_->Keep(pack, archive); }

void Brain::Follow(const Simulation& simulation, Flicks now, std::vector<Message>& messages) {
  if (now >= mind_->next_turn) mind_->Think(simulation, now, /*trees_only=*/true, messages);
}

bool Brain::WakeGeneralBot() {
  bool any = false;
  for (Mind::Post& post : mind_->posts) {
    if (post.tree) continue;
    post.due = mind_->next_turn = {};
    any = true;
  }
  return any;
}

}  // namespace tickgate
