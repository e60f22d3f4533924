// Draws scenes by following rays from the camera.

#include "shapes.h"

struct Stock {
  const Mould* moulds;
  const Byte *tiles, *grounds;
};

// What a point of a thing is like.
struct Surface {
  V colour, normal;
  float ink, metal;
  int numeral;  // 0 off the marks, and else 1 more than the face's
};

// What the camera sees along one ray.
struct Sight {
  V colour;
  int thing, numeral;  // from 1, or 0 for none
};

struct Tracer {
  Stock stock;
  const Scene& scene;
  float x, y;  // in the picture

  V ground(float column, float row) const {
    if (scene.turn & 1) column = SIDE - 1 - column;
    if (scene.turn & 2) row = SIDE - 1 - row;
    const Byte* picture = stock.grounds + long(scene.ground) * SIDE * SIDE * 3;
    V shade = sample_colour(picture, SIDE, 3, scene.turn & 4 ? row : column, scene.turn & 4 ? column : row);
    return shade * shade * scene.tint * (1 / 65025.f) + scene.wash;
  }

  // The share of a lamp that a point sees. A near miss gives the shadow its soft edge.
  float unshaded(V point, const Lamp& lamp, int own) const {
    float light = 1;
    for (int number = 0; number < scene.count; number++) {
      const Thing& thing = scene.things[number];
      Ray ray = inward(thing, Ray{point, lamp.way});
      float far = -dot(ray.from, ray.way), soft = 0.02f + lamp.width * fmaxf(far, 0);
      if (number == own || far < -0.3f) continue;
      Span within = span(stock.moulds[thing.mould], ray, soft);
      if (within.out > 0)
        light *= 1 - step(within.out - within.in, 2 * soft) * (1 - 0.6f * thing.material.clear);
    }
    return light;
  }

  V light_on(V point, V normal, int own) const {
    V light = scene.ambient * (0.7f - 0.3f * normal.z);
    for (const Lamp& lamp : scene.lamps)
      if (float facing = dot(normal, lamp.way); facing > 0)
        light = light + lamp.colour * (facing * (scene.below ? 1 : unshaded(point, lamp, own)));
    return light;
  }

  V open_floor() const { return scene.ambient + scene.lamps[0].colour * -scene.lamps[0].way.z; }

  // What a polished surface shows of the room.
  V room(V way, float rough) const {
    float walls = noise(way * 2.5f + scene.eye);
    V above = scene.ambient * (0.2f + 3.2f * walls * walls);
    V light = mix(above, ground(x + 40 * way.x, y + 40 * way.y) * open_floor(), step(way.z, 0.1f + rough));
    for (const Lamp& lamp : scene.lamps) {
      float spread = lamp.width * lamp.width + rough * rough;
      light = light + lamp.colour * (expf(2 * (dot(way, lamp.way) - 1) / spread) / spread);
    }
    return light;
  }

  V body(const Thing& thing, V point) const {
    const Material& made = thing.material;
    V at = point * made.grain + thing.seed;
    at = at + V{noise(at + grey(7)), noise(at + grey(19)), noise(at + grey(31))} * made.swirl;
    float vein = 0.7f * noise(at) + 0.3f * noise(at * 2.7f), sheen = noise(at * V{5, 0.6f, 0.8f});
    V colour = mix(made.body, made.vein, step(vein - 1 + made.veins, made.crisp));
    if (length(point) < made.core) colour = made.vein;
    colour = colour * expf(made.pearl * (2 * sheen - 1)) + grey(0.12f * made.pearl * sheen * sheen * sheen);
    V speck = V{point.x + point.y, point.y - point.x + point.z, point.z - point.y} * made.fleck_grain;
    return mix(colour, made.fleck, step(noise(speck + thing.seed) - 1.05f + made.flecks, 0.05f));
  }

  // How deep the marks on a face are at a point, from 0 to 1, so many of the tile's pixels aside.
  float depth(const Mould& mould, int face, V point, float right = 0, float down = 0) const {
    const Byte* tile = stock.tiles + long(mould.first_tile + face) * TILE * TILE;
    float scale = TILE / (2 * REACH), middle = (TILE - 1) / 2.f;
    return sample(tile, TILE, 1, middle + right + scale * dot(point, mould.rights[face]),
                  middle + down - scale * dot(point, mould.ups[face])) /
           255;
  }

  Surface surface(const Thing& thing, V point, V normal) const {
    const Mould& mould = stock.moulds[thing.mould];
    const Material& made = thing.material;
    int face = 0;
    float nearest = FAR, next = FAR;
    for (int plane = 0; plane < mould.faces; plane++) {
      float gap = mould.depths[plane] - dot(mould.normals[plane], point);
      next = fminf(next, fmaxf(gap, nearest));
      if (gap < nearest) nearest = gap, face = plane;
    }
    float deep = depth(mould, face, point);
    float right = depth(mould, face, point, 0.7f, 0) - deep, down = depth(mould, face, point, 0, 0.7f) - deep;
    normal = unit(normal + (mould.rights[face] * right - mould.ups[face] * down) * made.cut);
    V colour = body(thing, point);
    if (made.relief) return {colour * (1 + made.inked * (deep - 0.4f)), normal, 0, made.metal, 0};
    float ink = made.inked * step(deep - made.thin, 0.09f);
    if (made.frame) ink = fmaxf(ink, step(made.frame - next, 0.008f));
    colour = mix(colour, mould.red[face] ? V{0.02f, 0.02f, 0.6f} : made.ink, ink);
    float wall = 1 / (1 + 0.5f * fabsf(made.cut) * hypotf(right, down));  // a groove's wall gets less light
    int numeral = deep > made.thin ? 1 + mould.numerals[face] : 0;
    return {colour * wall, normal, ink, mix(made.metal, made.gilt, ink), numeral};
  }

  // What shows through clear resin: the far marks, and the ground beyond them.
  V through(const Thing& thing, V point, V way, V normal, V colour) const {
    const Mould& mould = stock.moulds[thing.mould];
    float facing = -dot(way, normal), bend = 1 / 1.5f;
    Ray ray = {point, way * bend + normal * (bend * facing - sqrtf(1 - bend * bend * (1 - facing * facing)))};
    V tint = colour * (0.9f / (fmaxf(colour.x, fmaxf(colour.y, colour.z)) + 0.15f)), left = tint;
    for (int bounce = 0; bounce < 3; bounce++) {
      Span within = span(mould, ray);
      V far = ray.at(clamp(within.out, 0, 2)), wall = mould.normals[within.exit];
      if (within.exit < mould.faces && depth(mould, within.exit, far) > thing.material.thin)
        return left * thing.material.ink * open_floor() * 0.6f;
      if (dot(ray.way, wall) > 0.745f) break;  // at a shallower angle, it is mirrored back inside
      ray = {far, mirrored(ray.way, wall)}, left = left * mix(grey(0.8f), tint, 0.5f);
    }
    return left * (room(outward(thing, ray.way), 0.4f) + open_floor() * 0.08f);
  }

  Sight shade(int number, Ray ray, float far, V normal) const {
    const Thing& thing = scene.things[number];
    const Material& made = thing.material;
    V point = inward(thing, ray.at(far) - thing.place) * (1 / thing.size);
    Surface there = surface(thing, point, normal);
    V out = outward(thing, there.normal);
    V bounced = ground(x + 30 * out.x, y + 30 * out.y) * open_floor() * (0.25f * fmaxf(1 + out.z, 0));
    V colour = there.colour * (light_on(ray.at(far), out, number) + bounced);
    if (made.clear) {
      V beyond = through(thing, point, inward(thing, ray.way), normal, there.colour);
      colour = mix(colour, beyond, made.clear * (1 - there.ink));
    }
    float grazing = powf(clamp(1 + dot(ray.way, out), 0, 1), 5), rough = made.rough + 0.25f * there.ink;
    V shine = room(mirrored(ray.way, out), rough);
    colour = mix(colour, there.colour * shine, there.metal) + shine * (made.gloss * (0.04f + 0.5f * grazing));
    return {colour, number + 1, there.numeral};
  }

  V floor_at(V point) const {
    float open = 1;
    for (int number = 0; number < scene.count; number++) {
      const Thing& thing = scene.things[number];
      const Mould& mould = stock.moulds[thing.mould];
      V own = inward(thing, point - thing.place) * (1 / thing.size), slope;
      if (length(own) < mould.ball + 1.5f)
        open *= 1 - 0.6f * expf(-fmaxf(distance(mould, own, slope), 0) / (0.6f * mould.depths[0]));
    }
    return ground(x, y) * light_on(point, {0, 0, -1}, -1) * open;
  }

  bool painted_over() const {
    for (int number = 0; number < scene.count; number++) {
      V seen = scene.things[number].seen;
      if (fmaxf(fabsf(x - seen.x), fabsf(y - seen.y)) < scene.margin * seen.z) return false;
    }
    return scene.margin > 0;
  }

  Sight see(V scatter) const {
    if (painted_over()) return {scene.paint, 0, 0};
    Ray ray = {scene.eye, unit(scene.corner + scene.across * x + scene.down * y)};
    float floor = ray.way.z > 0.01f ? -ray.from.z / ray.way.z : 1e3f, nearest = FAR;
    if (scene.frost) ray = {ray.at(floor), unit(ray.way + scatter * scene.frost)};
    int met = -1;
    V normal = {}, slope = {};
    for (int number = 0; number < scene.count; number++) {
      const Thing& thing = scene.things[number];
      float far = meet(stock.moulds[thing.mould], inward(thing, ray), slope);
      if (far < FAR && far * thing.size < nearest) nearest = far * thing.size, met = number, normal = slope;
    }
    if (met < 0) return {scene.below ? ground(x, y) : floor_at(ray.at(floor)), 0, 0};
    Sight sight = shade(met, ray, nearest, unit(normal));
    if (scene.frost) sight.colour = mix(ground(x, y), sight.colour, 0.9f * expf(-5 * scene.frost * nearest));
    return sight;
  }
};

// Each pixel gets blue, green and red as a camera gives them, its numeral and its thing.
struct Draw {
  Stock stock;
  const Scene* scenes;
  float* pixels;

  void operator()(long number) const {
    const Scene& scene = scenes[number / (SIDE * SIDE)];
    int column = number % SIDE, row = number / SIDE % SIDE, rays = scene.frost ? 6 : 2;
    V sum = {};
    Sight sight = {};
    for (int ray = 0; ray < rays; ray++) {
      float aside = ray % 2 ? 0.25f : -0.25f, x = column + aside, y = row + aside;
      V scatter = {2 * chance(column, row, ray) - 1, 2 * chance(column, row, ray + rays) - 1, 0};
      sight = Tracer{stock, scene, x, y}.see(scatter);
      sum = sum + V{clamp(sight.colour.x, 0, 3), clamp(sight.colour.y, 0, 3), clamp(sight.colour.z, 0, 3)};
    }
    float* pixel = pixels + 5 * number;
    pixel[0] = sqrtf(sum.x / rays), pixel[1] = sqrtf(sum.y / rays), pixel[2] = sqrtf(sum.z / rays);
    pixel[3] = sight.numeral, pixel[4] = sight.thing;
  }
};

extern "C" void draw(Mould* moulds, Byte* tiles, Byte* grounds, Scene* scenes, float* pixels, int count) {
  Draw job = {{moulds, tiles, grounds}, scenes, pixels};
#pragma omp parallel for schedule(dynamic, 1024)
  for (long number = 0; number < long(count) * SIDE * SIDE; number++) job(number);
}
