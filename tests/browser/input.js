// The scenarios of pointers and keys, which is where browsers differ.

import "./scenarios/pieces.js";
import "./scenarios/keys.js";
