// Runs before the table's libraries. If one throws while it loads, table.js never replaces this
// function, and transport.js reports an exception instead of a failed download.
window.joinTable = () => {
  throw new Error("The shared table's script threw an exception while loading.");
};
