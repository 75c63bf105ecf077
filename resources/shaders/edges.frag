// Edges are one flat colour; multisampling smooths them.
in float beyond;

uniform vec3 colour;

out vec4 pixel;

void main()
{
    if (beyond > 0.0)
        discard;
    pixel = vec4(colour, 1.0);
}
