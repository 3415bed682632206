// PyScript watches the whole page for new scripts and `py-click` attributes, running a search on
// every element that a tap adds. The page has neither, so inside PyScript the bundler uses this.
export class MutationObserver {
  observe() {}
}
