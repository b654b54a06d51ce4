/** Decompresses and decodes a text file within the limits, and converts it a piece at a time. */
package howdah.format.text;
