/**
 * Rows as batches of typed columns, which is how all of the engine holds and passes them.
 *
 * <p>Vectors and batches never change, so anyone may keep or share one. Their arrays are public for
 * the sake of the loops over them, and nobody writes to those.
 */
package howdah.engine.vector;
