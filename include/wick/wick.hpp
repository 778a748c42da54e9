#pragma once

// All of wick but descriptions and effect files, which are in <wick/description.hpp> and <wick/json.hpp>.

#include "emitter/emitter.hpp"
#include "math/color.hpp"
#include "modules/colliders.hpp"
#include "modules/emission.hpp"
#include "modules/forces.hpp"
#include "modules/guidance.hpp"
#include "modules/looks.hpp"
#include "modules/own_geometry.hpp"
#include "modules/regions.hpp"
#include "modules/shapes.hpp"
#include "modules/steering.hpp"
#include "modules/surroundings.hpp"
#include "modules/timeline.hpp"
#include "modules/variety.hpp"
#include "modules/velocity.hpp"
#include "output/depth_sorter.hpp"
#include "output/writers.hpp"
#include "version.hpp"
#include "world/world.hpp"
