#pragma once

#include "../core/fields.hpp"

namespace wick::detail {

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

private:
    friend Self;
    TypedFields() = default;

    Self& self() { return static_cast<Self&>(*this); }
};

} // namespace wick::detail
