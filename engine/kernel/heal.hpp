/* The repairs that OpenCASCADE makes to a shape as it reads it from a file. */
#pragma once

/* Spares them the flat faces that have many holes. Call it once a reader has been made. */
void heal_in_linear_time();
