/** Putting rows in order, and keeping the first of them. */
package howdah.engine.sort;
