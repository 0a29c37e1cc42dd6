// Takes the place of sdl_link.cpp in a build without SDL2.
#include "hil/links/links.hpp"

namespace volley::hil {

std::unique_ptr<Link> open_joysticks(Exchange& /*exchange*/, const std::vector<JoystickMap>& /*maps*/,
                                     const Log& /*log*/) {
  throw InputError("--joystick: this volley was built without SDL2; install libsdl2-dev and build it again");
}

}  // namespace volley::hil
