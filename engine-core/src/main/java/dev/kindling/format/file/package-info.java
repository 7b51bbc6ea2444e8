/** What all file formats share: finding files, partition folders, and writes that appear whole or not at all. */
@NullMarked
package dev.kindling.format.file;

import org.jspecify.annotations.NullMarked;
