// Vectors, noise, and reading between a picture's pixels.
#pragma once

#include <math.h>

using Byte = unsigned char;

// A place, a way or a colour.
struct V {
  float x, y, z;
};

inline V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline V operator*(V a, V b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline V operator*(V a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline V grey(float k) { return {k, k, k}; }
inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(V a) { return sqrtf(dot(a, a)); }
inline V unit(V a) { return a * (1 / (length(a) + 1e-9f)); }
inline V mirrored(V way, V normal) { return way - normal * (2 * dot(way, normal)); }
inline float clamp(float k, float low, float high) { return fminf(fmaxf(k, low), high); }

template <class T>
inline T mix(T a, T b, float share) {
  return a + (b - a) * share;
}

// Rises smoothly from 0 to 1, within `soft` of 0.
inline float step(float k, float soft) {
  k = clamp(0.5f + 0.5f * k / soft, 0, 1);
  return k * k * (3 - 2 * k);
}

// From 0 to 1, and always the same for the same three numbers.
inline float chance(int x, int y, int z) {
  unsigned bits = unsigned(x) * 374761393u + unsigned(y) * 668265263u + unsigned(z) * 2246822519u;
  bits = (bits ^ (bits >> 13)) * 1274126177u;
  return float((bits ^ (bits >> 16)) & 0xffff) / 65535;
}

// From 0 to 1, in blotches about 1 wide.
inline float noise(V at) {
  int x = int(floorf(at.x)), y = int(floorf(at.y)), z = int(floorf(at.z));
  float u = step(at.x - x - 0.5f, 0.5f), v = step(at.y - y - 0.5f, 0.5f), w = step(at.z - z - 0.5f, 0.5f);
  float layers[2];
  for (int k = 0; k < 2; k++)
    layers[k] = mix(mix(chance(x, y, z + k), chance(x + 1, y, z + k), u),
                    mix(chance(x, y + 1, z + k), chance(x + 1, y + 1, z + k), u), v);
  return mix(layers[0], layers[1], w);
}

// A square picture's value between its pixels. `stride` is the bytes to a pixel.
inline float sample(const Byte* picture, int side, int stride, float x, float y) {
  x = clamp(x, 0, side - 1.001f), y = clamp(y, 0, side - 1.001f);
  int left = int(x), top = int(y);
  const Byte *above = picture + (top * side + left) * stride, *below = above + side * stride;
  return mix(mix<float>(above[0], above[stride], x - left), mix<float>(below[0], below[stride], x - left),
             y - top);
}

inline V sample_colour(const Byte* picture, int side, int stride, float x, float y) {
  return {sample(picture, side, stride, x, y), sample(picture + 1, side, stride, x, y),
          sample(picture + 2, side, stride, x, y)};
}
