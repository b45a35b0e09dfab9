/** `offline.py` writes this at the top of the service worker, and describes it as `Build`. */
declare const BUILD: { assets: string; files: Record<string, string> };
