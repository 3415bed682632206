import gc

from ui.app.browser import start_app
from ui.page import APP

start_app(APP)

# sitecustomize.py disabled garbage collection for start-up. The objects that exist now are
# permanent, so exclude them from later collections.
gc.freeze()
gc.enable()
