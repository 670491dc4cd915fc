#include "sim/navigation/atlas.h"

#include <algorithm>
#include <tuple>

namespace tickgate {
namespace {

// Its high sides belong to its neighbours.
bool Owns(const Box& box, Vec2 point) {
  return box.low.x <= point.x && point.x < box.high.x && box.low.y <= point.y &&
         point.y < box.high.y;
}

}  // namespace

void Atlas::Open(const Mesh& mesh) {
  pages_.clear();
  pages_.push_back({&mesh, kMeshBox});
  cells_ = static_cast<uint32_t>(mesh.cells.size());
  looks_ = 0;
}

inline uint32_t Atlas::Half(uint32_t page, size_t half) {
  const uint32_t known = pages_[page].halves[half];
  if (known != kNoIndex) return known;
  const auto index = static_cast<uint32_t>(pages_.size());
  Page& lower = pages_.emplace_back();
  Page& upper = pages_[page];
  upper.halves[half] = index;
  lower.mesh = upper.mesh->halves[half].get();
  lower.box = HalfOf(upper.box, half);
  lower.parent = page;
  lower.first_cell = cells_;
  cells_ += static_cast<uint32_t>(lower.mesh->cells.size());
  return index;
}

uint32_t Atlas::TileAt(Vec2 point, uint32_t near) {
  while (near != 0 && !Owns(pages_[near].box, point)) near = pages_[near].parent;
  while (!pages_[near].mesh->is_tile()) {
    const Box& box = pages_[near].box;
    const Vec2 middle = MiddleOf(box);
    near = Half(near, (IsHalvedByX(box) ? point.x < middle.x : point.y < middle.y) ? 0 : 1);
  }
  return near;
}

std::optional<Spot> Atlas::Locate(Vec2 point) {
  const uint32_t page = TileAt(point, static_cast<uint32_t>(pages_.size() - 1));
  const std::vector<Cell>& cells = pages_[page].mesh->cells;
  for (uint32_t i = 0; i < cells.size() && cells[i].x[0] <= point.x.raw; ++i) {
    if (cells[i].Holds(point)) return Spot{page, i, point};
  }
  return std::nullopt;
}

Island Atlas::IslandOf(uint32_t page, uint32_t region) const {
  while (page != 0 && region < pages_[page].mesh->open_regions) {
    const Page& above = pages_[pages_[page].parent];
    region = above.mesh->joined[above.halves[0] == page ? 0 : 1][region];
    page = pages_[page].parent;
  }
  return {page, region};
}

Island Atlas::IslandOf(const Spot& spot) const {
  return IslandOf(spot.page, pages_[spot.page].mesh->cells[spot.cell].region);
}

bool Atlas::MayHoldIsland(uint32_t page) const {
  if (!island_ || island_->page == page) return true;
  for (uint32_t region = 0; region < pages_[page].mesh->open_regions; ++region) {
    if (IslandOf(page, region) == *island_) return true;
  }
  return false;
}

bool Atlas::IsFurther(const Lead& a, const Lead& b) {
  return std::tie(a.distance, a.spot.page, a.spot.cell) >
         std::tie(b.distance, b.spot.page, b.spot.cell);
}

void Atlas::AddLead(const Spot& spot, bool exact) {
  leads_.push_back({SquaredDistance(spot.point, centre_), spot, exact});
  std::ranges::push_heap(leads_, IsFurther);
  ++looks_;
}

void Atlas::BeginNearest(Vec2 point, std::optional<Island> island) {
  centre_ = point;
  island_ = island;
  leads_.clear();
  AddLead({island ? island->page : 0, kNoIndex, point}, false);
}

std::optional<Spot> Atlas::NextNearest() {
  while (!leads_.empty()) {
    std::ranges::pop_heap(leads_, IsFurther);
    const auto [distance, spot, exact] = leads_.back();
    leads_.pop_back();
    if (exact) return spot;
    const Mesh& mesh = *pages_[spot.page].mesh;
    if (spot.cell != kNoIndex) {
      AddLead({spot.page, spot.cell, mesh.cells[spot.cell].NearestTo(centre_)}, true);
      continue;
    }
    // To ask this of the few nodes that hold the place itself would cost more than it saves.
    if (distance != Wide{} && !MayHoldIsland(spot.page)) continue;
    for (size_t half = 0; half < 2 && !mesh.is_tile(); ++half) {
      const uint32_t page = Half(spot.page, half);
      AddLead({page, kNoIndex, pages_[page].box.NearestTo(centre_)}, false);
    }
    uint32_t known = kNoIndex;
    bool wanted = true;
    for (uint32_t i = 0; i < mesh.cells.size(); ++i) {
      const Cell& cell = mesh.cells[i];
      if (island_ && std::exchange(known, cell.region) != cell.region) {
        wanted = IslandOf(spot.page, cell.region) == *island_;
      }
      if (wanted) AddLead({spot.page, i, cell.Bounds().NearestTo(centre_)}, false);
    }
  }
  return std::nullopt;
}

}  // namespace tickgate
