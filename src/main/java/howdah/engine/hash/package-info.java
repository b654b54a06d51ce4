/** Hash tables of rows, by which they are grouped and joined. */
package howdah.engine.hash;
