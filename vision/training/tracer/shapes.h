// Where a ray meets a thing. Every thing is convex: planes and a ball, with the edges between them rounded.
#pragma once

#include "vectors.h"
// records.py writes this one, which needs V.
#include "records.h"

constexpr float FAR = 1e9f;

struct Ray {
  V from, way;
  V at(float far) const { return from + way * far; }
};

inline V inward(const Thing& thing, V way) {
  return {dot(thing.axes[0], way), dot(thing.axes[1], way), dot(thing.axes[2], way)};
}
inline V outward(const Thing& thing, V way) {
  return thing.axes[0] * way.x + thing.axes[1] * way.y + thing.axes[2] * way.z;
}
inline Ray inward(const Thing& thing, Ray ray) {
  return {inward(thing, ray.from - thing.place) * (1 / thing.size), inward(thing, ray.way)};
}

// How far along a ray it enters and leaves the unrounded shape. It misses if it leaves first.
struct Span {
  float in, out;
  int exit;  // the plane that it leaves by
};

inline Span span(const Mould& mould, Ray ray, float slack = 0) {
  float middle = -dot(ray.from, ray.way), miss = length(ray.at(middle));
  if (miss > mould.ball + slack) return {FAR, -FAR, 0};
  float inside = mould.ball * mould.ball - miss * miss, half = copysignf(sqrtf(fabsf(inside)), inside);
  Span span = {middle - half, FAR, 0};
  for (int plane = 0; plane < mould.planes; plane++) {
    float closing = dot(mould.normals[plane], ray.way) + 1e-7f;
    float far = (mould.depths[plane] - dot(mould.normals[plane], ray.from)) / closing;
    if (closing < 0)
      span.in = fmaxf(span.in, far);
    else if (far < span.out)
      span.out = far, span.exit = plane;
  }
  span.out = fminf(span.out, middle + half);
  return span;
}

// About how far a point is from the rounded shape, and the way in which that grows.
inline float distance(const Mould& mould, V point, V& slope) {
  float beyond = fmaxf(length(point) - mould.ball + mould.edge, 0), squares = beyond * beyond;
  slope = unit(point) * beyond;
  for (int plane = 0; plane < mould.planes; plane++) {
    beyond = fmaxf(dot(mould.normals[plane], point) - mould.depths[plane] + mould.edge, 0);
    squares += beyond * beyond, slope = slope + mould.normals[plane] * beyond;
  }
  slope = slope * (1 / (sqrtf(squares) + 1e-9f));
  return sqrtf(squares) - mould.edge;
}

// How far along the ray it meets the shape, or FAR. Newton's method cannot overshoot a convex shape.
inline float meet(const Mould& mould, Ray ray, V& normal) {
  Span within = span(mould, ray);
  float far = within.in;
  for (int tries = 0; tries < 8 && far < within.out; tries++) {
    V point = ray.at(far);
    float gap = distance(mould, point, normal), closing = dot(normal, ray.way);
    if (gap < 1e-3f) return hypotf(point.x, point.y) < mould.hole ? FAR : far;
    if (closing >= 0) break;
    far -= gap / closing;
  }
  return FAR;
}
