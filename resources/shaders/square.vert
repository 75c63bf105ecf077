// A square in the world, from four vertices with no attributes.
uniform mat4 to_clip;
uniform vec3 centre, u, v;

out vec2 corner;
out vec3 world;

void main()
{
    corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    world = centre + u * corner.x + v * corner.y;
    gl_Position = to_clip * vec4(world, 1.0);
}
