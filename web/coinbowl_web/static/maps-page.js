// @ts-check
import "./stalk-page.js";
