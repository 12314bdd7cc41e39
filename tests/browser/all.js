// Every scenario. To run some by hand:
//
//     BROWSER=/usr/bin/chromium PUZZLE=../../target/debug/puzzle node --test-name-pattern=drag all.js

import "./input.js";
import "./scenarios/game.js";
import "./scenarios/typing.js";
import "./scenarios/graph.js";
import "./scenarios/watch.js";
import "./scenarios/maps.js";
import "./scenarios/look.js";
