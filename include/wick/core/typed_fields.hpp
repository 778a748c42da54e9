#pragma once

#include "fields.hpp"

namespace wick::detail {

/// The value of an enum field, as an index into `Field::choices`.
struct Choice {
    int index = 0;
};

/// Sends fields of every type to one member template, `Self::visit`.
template <class Self>
class TypedFields : public Fields {
public:
    void operator()(bool& value, const Field& field) final { self().visit(value, field); }
    void operator()(int& value, const Field& field) final { self().visit(value, field); }
    void operator()(float& value, const Field& field) final { self().visit(value, field); }
    void operator()(Range& value, const Field& field) final { self().visit(value, field); }
    void operator()(Vec3& value, const Field& field) final { self().visit(value, field); }
    void operator()(glm::vec4& value, const Field& field) final { self().visit(value, field); }
    void operator()(Curve& value, const Field& field) final { self().visit(value, field); }
    void operator()(Gradient& value, const Field& field) final { self().visit(value, field); }
    void operator()(Mesh& value, const Field& field) final { self().visit(value, field); }
    void visit_text(std::string& value, const Field& field) final { self().visit(value, field); }
    void visit_polyline(Polyline& value, const Field& field) final { self().visit(value, field); }
    void visit_list(std::vector<int>& value, const Field& field) final { self().visit(value, field); }

    void visit_choice(int& index, const Field& field) final {
        Choice choice{index};
        self().visit(choice, field);
        index = choice.index;
    }

private:
    friend Self;
    TypedFields() = default;

    Self& self() { return static_cast<Self&>(*this); }
};

} // namespace wick::detail
