# make stl        the parts to print, in build/; fails unless each is manifold
# make ship       copies the default box's parts to stl/, and records what they were made from
# make fit        fails if any two parts collide; fit-all does so for every Pi and panel
# make pictures   the renders and diagrams in pictures/
# Choose parts with PI=zero|full and PANEL=0.96|1.3|2.42.

PI ?= zero
PANEL ?= 1.3
PYTHON ?= python3
OPENSCAD ?= openscad
# OpenSCAD needs a screen to draw a picture.
SCREEN ?= $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a))

SOURCES := enclosure/sizes.scad enclosure/parts.scad tools/check_stl.py Makefile
EXPORT := $(OPENSCAD) --hardwarnings --export-format binstl
BOX := $(foreach part,shell base clip,build/$(part)-$(PI)-$(PANEL).stl)
EXTRAS := build/pod-shell.stl build/pod-base.stl build/mount.stl

.PHONY: stl ship fit fit-all pictures diagrams wiring renders beside-a-board clean
.DELETE_ON_ERROR:

stl: $(BOX) $(EXTRAS)

# OpenSCAD's chatter goes to a log, which is shown only if it fails.
define part
@mkdir -p build
@$(EXPORT) -D 'part="$*"' -D 'pi="$(PI)"' -D 'panel="$(PANEL)"' -o $@ $< 2>$@.log || { cat $@.log; exit 1; }
@rm $@.log
@$(PYTHON) tools/check_stl.py solid $@
endef

$(BOX): build/%-$(PI)-$(PANEL).stl: enclosure/print.scad $(SOURCES)
	$(part)

$(EXTRAS): build/%.stl: enclosure/print.scad $(SOURCES)
	$(part)

SHIPPED := shell-zero-1.3 base-zero-1.3 clip-zero-1.3 pod-shell pod-base mount
# Every part is made afresh, since a file's date does not prove what it was made from.
ship:
	@$(MAKE) --no-print-directory --always-make stl PI=zero PANEL=1.3
	cp $(SHIPPED:%=build/%.stl) stl/
	$(PYTHON) tools/checksums.py

FIT := build/fit/$(PI)-$(PANEL)
fit:
	@mkdir -p build/fit
	@$(EXPORT) -D 'pi="$(PI)"' -D 'panel="$(PANEL)"' -o $(FIT).stl enclosure/fit.scad 2>$(FIT).log \
		|| { cat $(FIT).log; exit 1; }
	@$(PYTHON) tools/check_stl.py fit $(FIT).stl $(FIT).log

fit-all:
	@for pi in zero full; do for panel in 0.96 1.3 2.42; do \
		$(MAKE) --no-print-directory fit PI=$$pi PANEL=$$panel || exit 1; done; done

pictures: diagrams renders

wiring:
	$(PYTHON) tools/draw_wiring.py wiring.yaml pictures

diagrams: wiring
	$(PYTHON) tools/draw_breadboard.py wiring.md pictures/breadboard.svg
	$(PYTHON) tools/draw_table.py enclosure/sizes.scad pictures/table.svg

# A camera is a target, three angles and a distance.
RENDER = $(SCREEN) $(OPENSCAD) -q --imgsize 1000,700 --colorscheme Tomorrow enclosure/views.scad

# Drawn at twice the size and then halved, or the panel's pixels would be lost.
beside-a-board:
	$(SCREEN) $(OPENSCAD) -q --imgsize 3200,1800 --colorscheme Tomorrow enclosure/$@.scad \
		-o pictures/$@.png --camera -315,205,0,56,0,24,1430
	$(PYTHON) -c 'from PIL import Image; Image.open("pictures/$@.png").reduce(2).save("pictures/$@.png")'

renders: beside-a-board
	$(RENDER) -o pictures/box.png -D 'view="box"' --camera 0,52,36,60,0,22,480
	$(RENDER) -o pictures/inside.png -D 'view="inside"' --camera 0,60,38,72,0,235,480 \
		-D 'pi="full"' -D 'panel="2.42"'
	$(RENDER) -o pictures/face.png -D 'view="face"' --camera 0,56,40,168,0,0,400
	$(RENDER) -o pictures/underside.png -D 'view="underside"' --camera 0,56,20,172,-14,0,450
	$(RENDER) -o pictures/pod.png -D 'view="pod"' --camera 0,0,42,62,0,20,380

clean:
	rm -rf build
