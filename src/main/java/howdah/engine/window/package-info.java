/** Window functions, computed in one sweep over rows that are sorted. */
package howdah.engine.window;
