#include "reflection/encoding_plan.hpp"
#include <memory>

namespace pinwheel {
namespace {

void add_to_plan(EncodingPlan& plan, const Type& type, std::size_t offset) {
    if (type.kind == Kind::record) {
        for (const Member& member : type.members) {
            add_to_plan(plan, *member.type, offset + member.offset);
        }
        return;
    }
    if (type.kind == Kind::boolean) {
        plan.bools.push_back(offset);
    } else if (type.kind == Kind::real) {
        (type.size == sizeof(float) ? plan.floats : plan.doubles).push_back(offset);
    } else if (!type.dense || type.kind == Kind::array) {
        plan.segments.push_back({offset, type.size, &type});
        return;
    }
    EncodingPlan::Segment* last = plan.segments.empty() ? nullptr : &plan.segments.back();
    if (last != nullptr && last->type == nullptr && last->offset + last->size == offset) {
        last->size += type.size;
    } else {
        plan.segments.push_back({offset, type.size});
    }
}

}  // namespace

const EncodingPlan& get_encoding_plan(const Type& record) {
    thread_local std::vector<std::unique_ptr<EncodingPlan>> plans;
    if (record.number >= plans.size()) {
        plans.resize(record.number + 1);
    }
    std::unique_ptr<EncodingPlan>& plan = plans[record.number];
    if (!plan) {
        plan = std::make_unique<EncodingPlan>();
        add_to_plan(*plan, record, 0);
    }
    return *plan;
}

}  // namespace pinwheel
